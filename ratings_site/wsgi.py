import os

from django.core.management import BaseCommand
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_site.settings")

application = get_wsgi_application()

# Commands and workers run the system checks as they start; a web server would not.
# They also import the views, which spares the first visitor the wait.
BaseCommand().check()
