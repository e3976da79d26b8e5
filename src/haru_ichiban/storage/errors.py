from haru_ichiban.rules.errors import HaruError


class StorageError(HaruError):
    """The database cannot be used, now or at all. Only the `cause` is fit for a player's eyes."""


def unavailable(place: object, detail: object, cause: str) -> StorageError:
    message = f"the database {place} cannot be used: {detail}"
    return StorageError("storage_unavailable", message, cause=cause)
