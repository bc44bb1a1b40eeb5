from django.contrib import admin

from leagues.models import Competition, Country, League


@admin.register(Country, League, Competition)
class NamedAdmin(admin.ModelAdmin):
    search_fields = ["name"]
