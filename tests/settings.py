from league.site.settings import *  # noqa: F403
