BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE entries (
	game_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	entry JSON NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',1,'{"kind": "played", "action": "red draw 5"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',2,'{"kind": "played", "action": "red draw 3"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',3,'{"kind": "played", "action": "red draw 4"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',4,'{"kind": "played", "action": "yellow draw 6"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',5,'{"kind": "played", "action": "yellow draw 1"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',6,'{"kind": "played", "action": "yellow draw 4"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',7,'{"kind": "joined", "seat": "yellow", "name": ""}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',8,'{"kind": "hints_answered", "seat": "red", "wanted": true}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',9,'{"kind": "hints_answered", "seat": "yellow", "wanted": true}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',10,'{"kind": "helped"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',11,'{"kind": "played", "action": "red bid 3"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',12,'{"kind": "played", "action": "yellow bid 1"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',13,'{"kind": "played", "action": "red bloom a1"}');
INSERT INTO "entries" VALUES('7d6506f5f3bbf544',14,'{"kind": "resigned", "seat": "yellow"}');
CREATE TABLE games (
	id VARCHAR(32) NOT NULL, 
	header JSON NOT NULL, 
	summary JSON NOT NULL, 
	updated DOUBLE NOT NULL, 
	retry_hash VARCHAR(64), 
	PRIMARY KEY (id), 
	UNIQUE (retry_hash)
);
INSERT INTO "games" VALUES('7d6506f5f3bbf544','{"format": 3, "rules": {"wind": "optional", "new_round": "keep", "first_dark": "senior", "last_tie": "void", "layout": "classic"}, "start": "o.o.o/.ooo./oo.oo/.ooo./o.o.o dark=d4 double=d4 eggs=d2,c4 frogs=d2,c4 step=draw v=1", "date": "2026-12-25", "opponent": "friend", "croak": "coin", "computer": null, "level": null, "names": {"red": "", "yellow": ""}, "open_hands": false, "imported": {}, "invited": "yellow", "move_seconds": null, "hide_spent": false, "tally": {"red": 0, "yellow": 0}}','{"score": {"red": 0, "yellow": 0}, "round": 1, "winner": "red", "ended": "resigned", "assisted": true, "names": {"red": "", "yellow": ""}, "actors": [], "waiting": false}',1.79820265173934412e+09,NULL);
CREATE TABLE invites (
	invite_hash VARCHAR(64) NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (invite_hash), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "invites" VALUES('f1be27a5d843751d281930ef6408845fa4508b9147339234696500befc0b5f5f','7d6506f5f3bbf544');
CREATE TABLE players (
	key_hash VARCHAR(64) NOT NULL, 
	created DOUBLE NOT NULL, 
	PRIMARY KEY (key_hash)
);
INSERT INTO "players" VALUES('c2fc876aec8025cca5e5f5d646261a9e1750ae0f55ee85a5ceea9a64ae84b5ce',1.79820265108796477314e+09);
INSERT INTO "players" VALUES('6634c9981d6986e0993e6fad989c43f46dbd22badec43b999c8c58ac2ec7b4ce',1.79820265120930814742e+09);
CREATE TABLE puzzle_results (
	player VARCHAR(64) NOT NULL, 
	puzzle VARCHAR(32) NOT NULL, 
	solved BOOLEAN NOT NULL, 
	first_try BOOLEAN NOT NULL, 
	updated DOUBLE NOT NULL, 
	PRIMARY KEY (player, puzzle), 
	FOREIGN KEY(player) REFERENCES players (key_hash)
);
INSERT INTO "puzzle_results" VALUES('c2fc876aec8025cca5e5f5d646261a9e1750ae0f55ee85a5ceea9a64ae84b5ce','98a855d3',1,1,1.79820265880493807787e+09);
CREATE TABLE resumptions (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "resumptions" VALUES(1,1.79820265097288942341e+09);
CREATE TABLE seats (
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	player VARCHAR(64) NOT NULL, 
	PRIMARY KEY (game_id, seat, player), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	FOREIGN KEY(player) REFERENCES players (key_hash)
);
INSERT INTO "seats" VALUES('7d6506f5f3bbf544','red','c2fc876aec8025cca5e5f5d646261a9e1750ae0f55ee85a5ceea9a64ae84b5ce');
INSERT INTO "seats" VALUES('7d6506f5f3bbf544','yellow','6634c9981d6986e0993e6fad989c43f46dbd22badec43b999c8c58ac2ec7b4ce');
CREATE TABLE tokens (
	token_hash VARCHAR(64) NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('eee2504a7a5386637b8d319c8633bb05704e9ffcfe064ee01b1b2dd51ecee118','7d6506f5f3bbf544','red');
INSERT INTO "tokens" VALUES('aac8dc654ce019cd0f686e5ff6e27404212669e73b9825c75650e06e9726cd65','7d6506f5f3bbf544','yellow');
CREATE TABLE verdicts (
	game_id VARCHAR(32) NOT NULL, 
	course INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	verdict JSON NOT NULL, 
	PRIMARY KEY (game_id, course, at), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "verdicts" VALUES('7d6506f5f3bbf544',0,6,'{"win": 0.46920027473185827, "loss": 0.04276877435019805, "best": "red bid 5", "exact": false, "reasons": [{"code": "keeps_low", "seat": "red", "other": "yellow"}], "line": []}');
INSERT INTO "verdicts" VALUES('7d6506f5f3bbf544',0,7,'{"win": 0.499323097207646, "loss": 0.18042553674581063, "best": "yellow bid 6", "exact": false, "reasons": [{"code": "keeps_low", "seat": "yellow", "other": "red"}], "line": []}');
INSERT INTO "verdicts" VALUES('7d6506f5f3bbf544',0,8,'{"win": 0.6524103283882141, "loss": 0.08178591728210449, "best": "red bloom c4", "exact": false, "reasons": [], "line": ["red bloom c4", "red frog a3", "yellow wind d4 down", "red dark d1", "red frog b4"]}');
CREATE INDEX ix_seats_player ON seats (player);
CREATE INDEX ix_tokens_game_id ON tokens (game_id);
CREATE INDEX ix_invites_game_id ON invites (game_id);
COMMIT;
