from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "league.site"

    def ready(self) -> None:
        from league.site import celery, checks  # noqa: F401
