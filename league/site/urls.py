from django.conf import settings
from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path

from league.site.first_organiser import setup, sign_in

handler500 = "league.site.faults.server_error"

password_reset = [
    path("", auth.PasswordResetView.as_view(), name="admin_password_reset"),
    path("sent/", auth.PasswordResetDoneView.as_view(), name="password_reset_done"),
    path("<uidb64>/<token>/", auth.PasswordResetConfirmView.as_view(), name="password_reset_confirm"),
    path("done/", auth.PasswordResetCompleteView.as_view(), name="password_reset_complete"),
]

urlpatterns = [
    path("admin/login/", sign_in),
    path("admin/password-reset/", include(password_reset if settings.MAIL_CONFIGURED else [])),
    path("admin/", admin.site.urls),
    path("setup/", setup),
    path("setup/<token>/", setup, name="setup-link"),
    path("", include("ratings.health")),
    path("", include("ratings.api.urls")),
    path("", include("ratings.pages.urls")),
]
