from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    database: str
    any_host: bool = False
    """Answer under any domain name, as a public server must."""
    home_player: str | None = None
    """The key of whoever sits at this computer: their games outlive a change of port or browser."""
    lan_invitation: dict[str, object] | None = None
    """The address that other devices open, and its QR code."""
