from django.contrib import admin


class CimaAdminSite(admin.AdminSite):
    site_header = site_title = "Cima"
    index_title = "Desk"
