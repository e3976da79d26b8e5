BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE entries (
	game_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	entry JSON NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',1,'{"kind": "played", "action": "red draw 7"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',2,'{"kind": "played", "action": "red draw 3"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',3,'{"kind": "played", "action": "red draw 5"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',4,'{"kind": "played", "action": "yellow draw 4"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',5,'{"kind": "played", "action": "yellow draw 8"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',6,'{"kind": "played", "action": "yellow draw 5"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',7,'{"kind": "joined", "seat": "yellow", "name": "Ben"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',8,'{"kind": "clock_started", "at": 1763629094.614274}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',9,'{"kind": "greeted", "seat": "yellow", "greeting": "hello"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',10,'{"kind": "played", "action": "red bid 3"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',11,'{"kind": "timed_out", "seat": "yellow"}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',12,'{"kind": "rematch_answered", "seat": "red", "wanted": true}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',13,'{"kind": "rematch_answered", "seat": "yellow", "wanted": true}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',1,'{"kind": "played", "action": "red draw 8"}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',2,'{"kind": "played", "action": "red draw 7"}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',3,'{"kind": "played", "action": "red draw 4"}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',4,'{"kind": "played", "action": "yellow draw 2"}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',5,'{"kind": "played", "action": "yellow draw 7"}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',6,'{"kind": "played", "action": "yellow draw 1"}');
INSERT INTO "entries" VALUES('8b09f7615b8dc5e6',7,'{"kind": "clock_started", "at": 1763633094.8172264}');
INSERT INTO "entries" VALUES('e4a77ce8e2d9cdb5',14,'{"kind": "continued", "game_id": "8b09f7615b8dc5e6"}');
CREATE TABLE games (
	id VARCHAR(32) NOT NULL, 
	header JSON NOT NULL, 
	summary JSON NOT NULL, 
	updated DOUBLE NOT NULL, 
	retry_hash VARCHAR(64), 
	PRIMARY KEY (id), 
	UNIQUE (retry_hash)
);
INSERT INTO "games" VALUES('e4a77ce8e2d9cdb5','{"format": 2, "rules": {"wind": "optional", "new_round": "keep", "first_dark": "senior", "last_tie": "void", "layout": "classic"}, "start": "o.o.o/.ooo./oo.oo/.ooo./o.o.o dark=d4 double=d4 eggs=d2,c4 frogs=d2,c4 step=draw v=1", "date": "2026-12-25", "opponent": "friend", "croak": "coin", "computer": null, "level": null, "names": {"red": "In\u00e9s", "yellow": ""}, "open_hands": false, "imported": {}, "invited": "yellow", "move_seconds": 3600, "hide_spent": true, "tally": {"red": 0, "yellow": 0}}','{"score": {"red": 0, "yellow": 0}, "round": 1, "winner": "red", "ended": "timeout", "assisted": false, "names": {"red": "In\u00e9s", "yellow": "Ben"}, "actors": [], "waiting": false}',1.7636330948364157677e+09,NULL);
INSERT INTO "games" VALUES('8b09f7615b8dc5e6','{"format": 2, "rules": {"wind": "optional", "new_round": "keep", "first_dark": "senior", "last_tie": "void", "layout": "classic"}, "start": "o.o.o/.ooo./oo.oo/.ooo./o.o.o dark=d4 double=d4 eggs=d2,c4 frogs=d2,c4 step=draw v=1", "date": "2026-12-25", "opponent": "friend", "croak": "coin", "computer": null, "level": null, "names": {"red": "Ben", "yellow": "In\u00e9s"}, "open_hands": false, "imported": {}, "invited": null, "move_seconds": 3600, "hide_spent": true, "tally": {"red": 0, "yellow": 1}}','{"score": {"red": 0, "yellow": 0}, "round": 1, "winner": null, "ended": null, "assisted": false, "names": {"red": "Ben", "yellow": "In\u00e9s"}, "actors": ["red", "yellow"], "waiting": false}',1.76363309482338237758e+09,'489bde54f5ebdc68fac304afd006aeaf278d50b4d8ef8c6fa40f3825174fd06e');
CREATE TABLE invites (
	invite_hash VARCHAR(64) NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (invite_hash), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "invites" VALUES('59f139428308c83ba0a07717b3b57bff759d9c8adfd86523196bdd15b343c20f','e4a77ce8e2d9cdb5');
CREATE TABLE players (
	key_hash VARCHAR(64) NOT NULL, 
	created DOUBLE NOT NULL, 
	PRIMARY KEY (key_hash)
);
INSERT INTO "players" VALUES('10aef2effbb2caf6f25f2ba003cca52f5b511107e7cc23ac1c539e0d66d74e95',1.76362909454861640926e+09);
INSERT INTO "players" VALUES('10e94e2b8abd5b184b35d60867dc91a6acc589400b14ba656958ce1554ebf869',1.76362909461699891083e+09);
CREATE TABLE resumptions (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "resumptions" VALUES(1,1.76362909442560863494e+09);
CREATE TABLE seats (
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	player VARCHAR(64) NOT NULL, 
	PRIMARY KEY (game_id, seat, player), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	FOREIGN KEY(player) REFERENCES players (key_hash)
);
INSERT INTO "seats" VALUES('e4a77ce8e2d9cdb5','red','10aef2effbb2caf6f25f2ba003cca52f5b511107e7cc23ac1c539e0d66d74e95');
INSERT INTO "seats" VALUES('e4a77ce8e2d9cdb5','yellow','10e94e2b8abd5b184b35d60867dc91a6acc589400b14ba656958ce1554ebf869');
INSERT INTO "seats" VALUES('8b09f7615b8dc5e6','yellow','10aef2effbb2caf6f25f2ba003cca52f5b511107e7cc23ac1c539e0d66d74e95');
INSERT INTO "seats" VALUES('8b09f7615b8dc5e6','red','10e94e2b8abd5b184b35d60867dc91a6acc589400b14ba656958ce1554ebf869');
CREATE TABLE tokens (
	token_hash VARCHAR(64) NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('80e5d73b2e46a1a1eda83c8a97b46b5a1eb3fede5fba6cdbb728a9a0dc9ab164','e4a77ce8e2d9cdb5','red');
INSERT INTO "tokens" VALUES('2f9ce1cccc2e8f5586f448c600a97ba502f728a6a8bb4f59dda003432fc402b8','e4a77ce8e2d9cdb5','yellow');
INSERT INTO "tokens" VALUES('4da030b57740cb52347abec37e8ee83dfd15bbdd90108f0ded2b78b132f216d2','8b09f7615b8dc5e6','red');
CREATE INDEX ix_seats_player ON seats (player);
CREATE INDEX ix_tokens_game_id ON tokens (game_id);
CREATE INDEX ix_invites_game_id ON invites (game_id);
COMMIT;
