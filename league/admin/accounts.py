"""A league's organisers, and the site's accounts, which only a superuser can see."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.admin.access import organiser
from league.admin.desk import desk_url, desk_view
from league.admin.rows import Unlogged
from league.admin.steps import form_step, posted
from league.models import League
from league.writing.journal import RefusedError
from league.writing.organisers import add_organiser, remove_organiser


class ExistingAccountForm(forms.Form):
    username = forms.CharField(label="Add someone who has an account", help_text="Their exact username.")

    def clean_username(self) -> User:
        account = User.objects.filter(username=self.cleaned_data["username"], is_staff=True, is_active=True)
        if not account:
            raise ValidationError(
                "No organiser has that username. Whoever runs the site can create accounts."
            )
        return account[0]


@desk_view("organisers/", name="organisers")
def organisers(request: HttpRequest, league: League) -> HttpResponse:
    form = ExistingAccountForm(posted(request))
    return form_step(
        request,
        league,
        form,
        lambda: add_organiser(league, form.cleaned_data["username"], user=organiser(request)),
        back=desk_url(league, "organisers"),
        template="admin/desk/organisers.html",
        title="Organisers",
        button="Add organiser",
        accounts=league.organisers.order_by("username"),
    )


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"email": "Lets them reset a forgotten password, if the site can send mail."}


@desk_view("organisers/new/", name="new_organiser")
def new_organiser(request: HttpRequest, league: League) -> HttpResponse:
    if not organiser(request).is_superuser:
        raise PermissionDenied
    form, back = NewAccountForm(posted(request), instance=User(is_staff=True)), desk_url(league, "organisers")
    return form_step(
        request,
        league,
        form,
        transaction.atomic(lambda: add_organiser(league, form.save(), user=organiser(request))),
        back=back,
        title="Create an organiser's account",
        trail=[("Organisers", back)],
        button="Create account",
        advice=[f"They will be able to run {league}, and will see no other league."],
    )


@desk_view("organisers/<int:account_id>/remove/", name="remove_organiser")
def remove(request: HttpRequest, league: League, account_id: int) -> HttpResponse:
    account, user = get_object_or_404(league.organisers, pk=account_id), organiser(request)
    if account == user and not user.is_superuser:
        raise RefusedError("You cannot remove yourself. Ask another organiser to.")
    return form_step(
        request,
        league,
        None,
        lambda: remove_organiser(league, account, user=user),
        back=desk_url(league, "organisers"),
        title=f"Remove {account}?",
        button="Remove organiser",
        advice=["Their account stays, as do the changes they made."],
    )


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
