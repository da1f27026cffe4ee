from importlib import import_module

from django.contrib.admin.apps import AdminConfig

# Importing one registers its views, panels and models. A row's buttons come in this order.
SCREENS = [
    "league.admin.accounts",
    "league.admin.contests",
    "league.admin.events",
    "league.admin.history",
    "league.admin.home",
    "league.admin.identities",
    "league.admin.erasing",
    "league.admin.leagues",
    "league.admin.organisers",
    "league.admin.people",
    "league.admin.results",
    "league.admin.seasons",
    "league.admin.uploads.drafts",
    "league.admin.uploads.panel",
    "league.admin.uploads.starting",
]


class DeskConfig(AdminConfig):
    default = False
    default_site = "league.admin.site.DeskSite"

    def ready(self) -> None:
        super().ready()
        for module in SCREENS:
            import_module(module)
