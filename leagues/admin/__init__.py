from leagues.admin import clubs, competitions

__all__ = ["clubs", "competitions"]
