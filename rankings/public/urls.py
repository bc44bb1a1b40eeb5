from django.urls import path
from django.views.defaults import page_not_found

from rankings.public.views import rankings

app_name = "public"
urlpatterns = [
    path("", rankings.ranking, name="home"),
    path("rankings/<slug:method>/", rankings.ranking, name="ranking"),
    path("rankings/<slug:method>/<slug:date>/", rankings.ranking, name="ranking_on"),
    *(
        path(route, page_not_found, {"exception": None}, name=name)
        for name, route in {
            "club": "clubs/<slug:slug>/",
            "match": "matches/<int:pk>/",
            "leagues": "leagues/",
            "league": "leagues/<slug:slug>/",
            "countries": "countries/",
            "country": "countries/<slug:code>/",
            "head_to_head": "head-to-head/",
            "latest": "latest/",
            "fixtures": "fixtures/",
            "accuracy": "accuracy/",
            "method": "methods/<slug:method>/",
            "data": "data/",
        }.items()
    ),
]
