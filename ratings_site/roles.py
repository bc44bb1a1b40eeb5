from django.contrib.auth.models import Group


def install_roles() -> None:
    for name in ("Editors", "Ratings staff"):
        Group.objects.get_or_create(name=name)
