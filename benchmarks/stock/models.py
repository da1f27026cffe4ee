from django.db import models


class Standing(models.Model):
    """A finished row, so that the page has nothing to join or work out."""

    rank = models.IntegerField(db_index=True)
    movement = models.IntegerField(null=True)
    name = models.CharField(max_length=200)
    slug = models.SlugField()
    club = models.CharField(max_length=200)
    category = models.CharField(max_length=200)
    rating = models.FloatField()
    change = models.FloatField(null=True)
    events = models.IntegerField()
    eligible = models.BooleanField()

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/profiles/{self.slug}/"
