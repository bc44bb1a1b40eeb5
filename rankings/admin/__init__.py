from rankings.admin import methods, versions, weights

__all__ = ["methods", "versions", "weights"]
