"""A league's organisers: adding, creating and removing them."""

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.admin.access import organiser
from league.admin.desk import desk_url, desk_view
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
