from django.contrib import admin

from matches.models import Match


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin):
    search_fields = ["home__name", "away__name"]
    autocomplete_fields = ["competition", "home", "away"]
    ordering = ["-date"]
