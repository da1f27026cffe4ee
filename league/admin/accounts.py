"""The site's accounts, which only a superuser can see."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from league.admin.access import organiser
from league.admin.rows import Unlogged

admin.site.unregister([Group, User])


@admin.register(User)
class AccountAdmin(Unlogged, UserAdmin):
    actions = None
    change_form_template = "admin/desk/account_form.html"
    delete_confirmation_template = "admin/desk/account_delete.html"
    list_display = ["username", "email", "is_active", "is_superuser"]
    list_filter = ()
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_active", "is_staff", "is_superuser"]})
    ]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return organiser(request).is_superuser

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return organiser(request).is_superuser and obj != request.user

    def get_queryset(self, request: HttpRequest) -> Any:
        if not organiser(request).is_superuser:
            raise PermissionDenied
        return super().get_queryset(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Accounts"})

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # No one can lock themselves out, so the site always has a superuser.
        return ["is_active", "is_staff", "is_superuser"] if obj == request.user else []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= not change
        super().save_model(request, obj, form, change)
