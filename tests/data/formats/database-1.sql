BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE entries (
	game_id VARCHAR(32) NOT NULL,
	version INTEGER NOT NULL,
	entry JSON NOT NULL,
	PRIMARY KEY (game_id, version),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('d20b19925222',1,'{"kind": "played", "action": "red draw 6"}');
INSERT INTO "entries" VALUES('d20b19925222',2,'{"kind": "played", "action": "red draw 8"}');
INSERT INTO "entries" VALUES('d20b19925222',3,'{"kind": "played", "action": "red draw 7"}');
INSERT INTO "entries" VALUES('d20b19925222',4,'{"kind": "played", "action": "yellow draw 1"}');
INSERT INTO "entries" VALUES('d20b19925222',5,'{"kind": "played", "action": "yellow draw 8"}');
INSERT INTO "entries" VALUES('d20b19925222',6,'{"kind": "played", "action": "yellow draw 5"}');
INSERT INTO "entries" VALUES('d20b19925222',7,'{"kind": "played", "action": "red bid 6"}');
INSERT INTO "entries" VALUES('d20b19925222',8,'{"kind": "taken_back", "actions_kept": 6}');
INSERT INTO "entries" VALUES('d20b19925222',9,'{"kind": "played", "action": "red bid 8"}');
INSERT INTO "entries" VALUES('d20b19925222',10,'{"kind": "played", "action": "yellow bid 8"}');
INSERT INTO "entries" VALUES('d20b19925222',11,'{"kind": "race_opened", "delay_ms": 2520}');
INSERT INTO "entries" VALUES('d20b19925222',12,'{"kind": "reacted", "seat": "red", "ms": 300}');
INSERT INTO "entries" VALUES('d20b19925222',13,'{"kind": "reacted", "seat": "yellow", "ms": null}');
INSERT INTO "entries" VALUES('d20b19925222',14,'{"kind": "played", "action": "red croak"}');
INSERT INTO "entries" VALUES('d20b19925222',15,'{"kind": "played", "action": "red frog a1"}');
INSERT INTO "entries" VALUES('d20b19925222',16,'{"kind": "resigned", "seat": "yellow"}');
CREATE TABLE games (
	id VARCHAR(32) NOT NULL,
	header JSON NOT NULL,
	summary JSON NOT NULL,
	updated DOUBLE NOT NULL,
	retry_hash VARCHAR(64),
	PRIMARY KEY (id),
	UNIQUE (retry_hash)
);
INSERT INTO "games" VALUES('d20b19925222','{"format": 1, "rules": {"wind": "required", "new_round": "keep", "first_dark": "senior", "last_tie": "void", "layout": "classic"}, "start": "o.o.o/.ooo./oo.oo/.ooo./o.o.o dark=d4 double=d4 eggs=d2,c4 frogs=d2,c4 score=0,1 step=draw v=1", "date": "2026-12-25", "opponent": "local", "croak": "race", "computer": null, "level": null, "names": {"red": "In\u00e9s", "yellow": ""}, "open_hands": false, "imported": {}}','{"score": {"red": 0, "yellow": 1}, "round": 1, "winner": "red", "ended": "resigned", "assisted": true}',1.79817524557203102107e+09,NULL);
CREATE TABLE players (
	key_hash VARCHAR(64) NOT NULL,
	created DOUBLE NOT NULL,
	PRIMARY KEY (key_hash)
);
INSERT INTO "players" VALUES('10aef2effbb2caf6f25f2ba003cca52f5b511107e7cc23ac1c539e0d66d74e95',1.79817524535601568221e+09);
CREATE TABLE seats (
	game_id VARCHAR(32) NOT NULL,
	seat VARCHAR(6) NOT NULL,
	player VARCHAR(64) NOT NULL,
	PRIMARY KEY (game_id, seat),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	FOREIGN KEY(player) REFERENCES players (key_hash)
);
INSERT INTO "seats" VALUES('d20b19925222','red','10aef2effbb2caf6f25f2ba003cca52f5b511107e7cc23ac1c539e0d66d74e95');
INSERT INTO "seats" VALUES('d20b19925222','yellow','10aef2effbb2caf6f25f2ba003cca52f5b511107e7cc23ac1c539e0d66d74e95');
CREATE TABLE tokens (
	token_hash VARCHAR(64) NOT NULL,
	game_id VARCHAR(32) NOT NULL,
	seat VARCHAR(6) NOT NULL,
	PRIMARY KEY (token_hash),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('7cd824519e81981fd0c2bfdd10f7b759e392ee56e42a2ef428704effa316b0f5','d20b19925222','red');
INSERT INTO "tokens" VALUES('89084d92ad21a15a738fd43a6bdb50a9ff53b64eff2a4b4e8721c226e7bd35bd','d20b19925222','yellow');
CREATE INDEX ix_seats_player ON seats (player);
CREATE INDEX ix_tokens_game_id ON tokens (game_id);
COMMIT;
