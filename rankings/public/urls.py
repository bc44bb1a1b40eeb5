from django.urls import path

from rankings.public.views import about, clubs, crawlers, head_to_head, matches, places, rankings

app_name = "public"
urlpatterns = [
    path("", rankings.ranking, name="home"),
    path("rankings/<slug:method>/", rankings.ranking, name="ranking"),
    path("rankings/<slug:method>/<slug:date>/", rankings.ranking, name="ranking_on"),
    path("clubs/<slug:slug>/", clubs.club, name="club"),
    path("matches/<int:pk>/", matches.match, name="match"),
    path("latest/", matches.latest, name="latest"),
    path("fixtures/", matches.fixtures, name="fixtures"),
    path("head-to-head/", head_to_head.head_to_head, name="head_to_head"),
    path("leagues/", places.leagues, name="leagues"),
    path("leagues/<slug:slug>/", places.league, name="league"),
    path("countries/", places.countries, name="countries"),
    path("countries/<slug:code>/", places.country, name="country"),
    path("methods/<slug:method>/", about.method, name="method"),
    path("accuracy/", about.forecast_accuracy, name="accuracy"),
    path("data/", about.data, name="data"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("robots.txt", crawlers.robots),
    path("favicon.ico", crawlers.favicon),
]
