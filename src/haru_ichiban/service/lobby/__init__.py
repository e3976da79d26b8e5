"""Finding an opponent: challenges, blocks and public pages. Only a server has these."""
