"""HTTP routes and the WebSocket, over `match` and `storage`."""
