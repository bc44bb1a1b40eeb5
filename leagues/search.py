from leagues.models import Alias, Team
from leagues.names import fold


def clubs_named_like(text: str) -> set[int]:
    """The clubs with a name or alias that holds every word of the text, whatever the case and accents."""
    words = fold(text).split()
    names = [
        *Team.objects.order_by().values_list("pk", "name"),
        *Alias.objects.values_list("team_id", "name"),
    ]
    return {pk for pk, name in names if words and all(word in fold(name) for word in words)}
