"""Web Push: which addresses may be sent to, what a notification says, and sending it."""
