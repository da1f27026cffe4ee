import django_tables2
from django.urls import path

from benchmarks.stock.models import Standing


class StandingTable(django_tables2.Table):
    name = django_tables2.Column(linkify=True)

    class Meta:
        model = Standing
        exclude = ("id", "slug")


class Leaderboard(django_tables2.SingleTableView):
    model = Standing
    table_class = StandingTable
    paginate_by = 50
    template_name = "leaderboard.html"


urlpatterns = [path("", Leaderboard.as_view())]
