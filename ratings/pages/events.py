"""An event's page. The league's layout supplies the results."""

from django.http import HttpResponse

from ratings.pages.page import Page
from ratings.pages.serving import league_page


@league_page
def event_page(page: Page, slug: str) -> HttpResponse:
    event = page.find_event(slug)
    return page.show(event.name, page.gather("event_sections", event), lead=page.fmt.date(event.date))
