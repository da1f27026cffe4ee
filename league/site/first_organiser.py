"""Creating the first account. The link is only ever printed in the log, and dies once there is an account."""

from datetime import timedelta

from django.contrib import admin
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

LINK_LASTS = timedelta(days=1)
_SALT = "first-organiser"


class FirstOrganiserForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]


def setup_path() -> str:
    return reverse("setup-link", args=[signing.TimestampSigner(salt=_SALT, sep=".").sign("first")])


def _is_genuine(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT, sep=".").unsign(token, max_age=LINK_LASTS)
    except signing.BadSignature:
        return False
    return True


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str = "") -> HttpResponse:
    form = FirstOrganiserForm(request.POST or None)
    if User.objects.exists():
        return redirect("admin:index")
    context = admin.site.each_context(request)
    if not _is_genuine(token):
        return render(request, "site/setup.html", context, status=403 if token else 200)
    if not form.is_valid():
        return render(request, "site/setup.html", {**context, "form": form})
    form.instance.is_staff = form.instance.is_superuser = True
    with transaction.atomic():
        if not User.objects.exists():
            login(request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")


def sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own page, once there is anyone to sign in."""
    return admin.site.login(request) if User.objects.exists() else setup(request)
