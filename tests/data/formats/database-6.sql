BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE alerts (
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	version INTEGER NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	due DOUBLE, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE blocks (
	player_id VARCHAR(32) NOT NULL, 
	blocked_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (player_id, blocked_id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(blocked_id) REFERENCES players (id)
);
INSERT INTO "blocks" VALUES('af8bd5c275c19bed','1256f6df754b4abe');
CREATE TABLE challenges (
	id VARCHAR(32) NOT NULL, 
	player_id VARCHAR(32) NOT NULL, 
	to_player VARCHAR(32), 
	terms JSON NOT NULL, 
	terms_hash VARCHAR(64) NOT NULL, 
	retry_hash VARCHAR(64), 
	created DOUBLE NOT NULL, 
	expires DOUBLE NOT NULL, 
	needs_presence BOOLEAN DEFAULT 0 NOT NULL, 
	is_announced BOOLEAN DEFAULT 0 NOT NULL, 
	game_id VARCHAR(32), 
	taken_by VARCHAR(32), 
	PRIMARY KEY (id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(to_player) REFERENCES players (id)
);
INSERT INTO "challenges" VALUES('ff269d372304ac8a','59608096127cc313',NULL,'{"rules": {}, "croak": "coin", "move_seconds": null, "game_seconds": 172800, "increment_seconds": 3600, "round_limit": 2, "hide_spent": false, "rated": false, "score": {"red": 0, "yellow": 0}, "opponent": "friend", "seat": null, "name": ""}','137e198339fd3a36e839999d6ea689f115b73e9d0b6b82fae32c6b14c546f2a0',NULL,1.79859125204192161562e+09,1.79867765207208180422e+09,0,0,'e2ae4089ed16b08a','af8bd5c275c19bed');
INSERT INTO "challenges" VALUES('3f17375860948a00','af8bd5c275c19bed',NULL,'{"rules": {}, "croak": "coin", "move_seconds": 604800, "game_seconds": null, "increment_seconds": 0, "round_limit": null, "hide_spent": false, "rated": false, "score": {"red": 0, "yellow": 0}, "opponent": "friend", "seat": null, "name": ""}','a607f9f357aa706d648dfff160b56e4f7f5773668a80851dd4d31ea40edf0940',NULL,1.79859125213702487943e+09,1.80118325213702487946e+09,0,0,NULL,NULL);
CREATE TABLE entries (
	game_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	entry JSON NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',1,'{"kind": "played", "action": "red draw 7"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',2,'{"kind": "played", "action": "red draw 6"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',3,'{"kind": "played", "action": "red draw 1"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',4,'{"kind": "played", "action": "yellow draw 4"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',5,'{"kind": "played", "action": "yellow draw 8"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',6,'{"kind": "played", "action": "yellow draw 5"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',7,'{"kind": "clock_started", "at": 1798591252.0870664}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',8,'{"kind": "played", "action": "yellow bid 4", "plan": "yellow bloom a1"}');
INSERT INTO "entries" VALUES('e2ae4089ed16b08a',9,'{"kind": "clock_stopped", "seat": "yellow", "left_ms": 176399962}');
CREATE TABLE events (
	game_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	seats VARCHAR(16) NOT NULL, 
	claim VARCHAR(32), 
	claimed_until DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (game_id, version)
);
CREATE TABLE games (
	id VARCHAR(32) NOT NULL, 
	header JSON NOT NULL, 
	summary JSON NOT NULL, 
	updated DOUBLE NOT NULL, 
	retry_hash VARCHAR(64), 
	status VARCHAR(16) DEFAULT 'playing' NOT NULL, 
	winner VARCHAR(6), 
	ended_at DOUBLE, 
	deadline DOUBLE, 
	time_allowed DOUBLE, 
	tournament_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (retry_hash)
);
INSERT INTO "games" VALUES('e2ae4089ed16b08a','{"format": 5, "rules": {"wind": "optional", "new_round": "keep", "first_dark": "senior", "last_tie": "void", "layout": "classic"}, "start": "o.o.o/.ooo./oo.oo/.ooo./o.o.o dark=d4 double=d4 eggs=d2,c4 frogs=d2,c4 step=draw v=1", "date": "2026-12-30", "opponent": "friend", "policy": {"spectators": true, "presence": true, "hints": "never", "take_backs": false, "greetings": true, "rematch_offers": true, "reseating": false, "resign_on_delete": true, "shared_device": false}, "croak": "coin", "computer": null, "level": null, "names": {"red": "Ben", "yellow": "In\u00e9s"}, "open_hands": false, "imported": {}, "invited": null, "move_seconds": null, "hide_spent": false, "tally": {"red": 0, "yellow": 0}, "reseatings": {"red": 0, "yellow": 0}, "rated": false, "round_limit": 2, "game_seconds": 172800, "increment_seconds": 3600, "no_show_seconds": null, "from_challenge": "open", "bots": [], "tournament": null}','{"score": {"red": 0, "yellow": 0}, "round": 1, "winner": null, "ended": null, "assisted": false, "names": {"red": "Ben", "yellow": "In\u00e9s"}, "actors": ["red"], "waiting": false, "absent": ["red"], "pond": "o.o.o/.ooo./oo.oo/.ooo./o.o.o", "dark": "d4", "frogs": {"red": "d2", "yellow": "c4"}}',1.79859125212509250637e+09,NULL,'playing',NULL,NULL,1.79876405308706641193e+09,172801.0,NULL);
CREATE TABLE heartbeats (
	process VARCHAR(32) NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (process)
);
CREATE TABLE invites (
	invite_hash VARCHAR(64) NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (invite_hash), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE listings (
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	player_id VARCHAR(32) NOT NULL, 
	ended_at DOUBLE, 
	PRIMARY KEY (game_id, seat, player_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "listings" VALUES('e2ae4089ed16b08a','red','59608096127cc313',NULL);
INSERT INTO "listings" VALUES('e2ae4089ed16b08a','yellow','af8bd5c275c19bed',NULL);
CREATE TABLE lobby_revisions (
	id INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "lobby_revisions" VALUES(1,4);
CREATE TABLE player_documents (
	player_id VARCHAR(32) NOT NULL, 
	name VARCHAR(64) NOT NULL, 
	document JSON NOT NULL, 
	PRIMARY KEY (player_id, name), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "player_documents" VALUES('af8bd5c275c19bed','profile','{"format": 2, "name": "In\u00e9s", "daily": {"day": 0, "marks": {}, "solved_on": 0, "streak": 0}, "has_history": false, "rating": [800, 400, 0], "puzzle_rating": [500, 350, 0], "strength": {"weights": [0.05704, 0.05396, 0.05104, 0.04829, 0.04568, 0.04321, 0.04087, 0.03866, 0.03657, 0.0346, 0.03273, 0.03096, 0.02929, 0.0277, 0.02621, 0.02479, 0.02345, 0.02218, 0.02098, 0.01985, 0.01878, 0.01776, 0.0168, 0.0159, 0.01504, 0.01422, 0.01346, 0.01273, 0.01204, 0.01139, 0.01077, 0.01019, 0.009641, 0.00912, 0.008627, 0.008161, 0.00772, 0.007303, 0.006908, 0.006535, 0.006182, 0.005848, 0.005532, 0.005233, 0.00495, 0.004682, 0.004429, 0.00419, 0.003964, 0.003749, 0.003547, 0.003355, 0.003174], "grades": 0, "best_win": 0}, "scores": {}, "ratings": [], "strengths": [], "accuracies": [], "recent_losses": []}');
INSERT INTO "player_documents" VALUES('59608096127cc313','profile','{"format": 2, "name": "Ben", "daily": {"day": 0, "marks": {}, "solved_on": 0, "streak": 0}, "has_history": false, "rating": [800, 400, 0], "puzzle_rating": [500, 350, 0], "strength": {"weights": [0.05704, 0.05396, 0.05104, 0.04829, 0.04568, 0.04321, 0.04087, 0.03866, 0.03657, 0.0346, 0.03273, 0.03096, 0.02929, 0.0277, 0.02621, 0.02479, 0.02345, 0.02218, 0.02098, 0.01985, 0.01878, 0.01776, 0.0168, 0.0159, 0.01504, 0.01422, 0.01346, 0.01273, 0.01204, 0.01139, 0.01077, 0.01019, 0.009641, 0.00912, 0.008627, 0.008161, 0.00772, 0.007303, 0.006908, 0.006535, 0.006182, 0.005848, 0.005532, 0.005233, 0.00495, 0.004682, 0.004429, 0.00419, 0.003964, 0.003749, 0.003547, 0.003355, 0.003174], "grades": 0, "best_win": 0}, "scores": {}, "ratings": [], "strengths": [], "accuracies": [], "recent_losses": []}');
INSERT INTO "player_documents" VALUES('1256f6df754b4abe','profile','{"format": 2, "name": "Cleo", "daily": {"day": 0, "marks": {}, "solved_on": 0, "streak": 0}, "has_history": false, "rating": [800, 400, 0], "puzzle_rating": [500, 350, 0], "strength": {"weights": [0.05704, 0.05396, 0.05104, 0.04829, 0.04568, 0.04321, 0.04087, 0.03866, 0.03657, 0.0346, 0.03273, 0.03096, 0.02929, 0.0277, 0.02621, 0.02479, 0.02345, 0.02218, 0.02098, 0.01985, 0.01878, 0.01776, 0.0168, 0.0159, 0.01504, 0.01422, 0.01346, 0.01273, 0.01204, 0.01139, 0.01077, 0.01019, 0.009641, 0.00912, 0.008627, 0.008161, 0.00772, 0.007303, 0.006908, 0.006535, 0.006182, 0.005848, 0.005532, 0.005233, 0.00495, 0.004682, 0.004429, 0.00419, 0.003964, 0.003749, 0.003547, 0.003355, 0.003174], "grades": 0, "best_win": 0}, "scores": {}, "ratings": [], "strengths": [], "accuracies": [], "recent_losses": []}');
CREATE TABLE player_keys (
	key_hash VARCHAR(64) NOT NULL, 
	player_id VARCHAR(32) NOT NULL, 
	created DOUBLE NOT NULL, 
	label VARCHAR(60) DEFAULT '' NOT NULL, 
	PRIMARY KEY (key_hash), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "player_keys" VALUES('c2fc876aec8025cca5e5f5d646261a9e1750ae0f55ee85a5ceea9a64ae84b5ce','af8bd5c275c19bed',1.79859125172832679745e+09,'');
INSERT INTO "player_keys" VALUES('10e94e2b8abd5b184b35d60867dc91a6acc589400b14ba656958ce1554ebf869','59608096127cc313',1.79859125175730824464e+09,'');
INSERT INTO "player_keys" VALUES('3fac7d46c3e748cf133cf12c05d4f091592392d9ee067afb9e079f443ae71b3c','1256f6df754b4abe',1.79859125177177858355e+09,'');
CREATE TABLE players (
	id VARCHAR(32) NOT NULL, 
	created DOUBLE NOT NULL, 
	list_revision BIGINT DEFAULT '0' NOT NULL, 
	card JSON, 
	rating DOUBLE, 
	is_public BOOLEAN DEFAULT 0 NOT NULL, 
	is_bot BOOLEAN DEFAULT 0 NOT NULL, 
	is_barred BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('af8bd5c275c19bed',1.7985912517264044285e+09,4,'{"name": "In\u00e9s", "rating": [800, 400, 0]}',NULL,1,0,0);
INSERT INTO "players" VALUES('59608096127cc313',1.79859125175717806822e+09,2,'{"name": "Ben", "rating": [800, 400, 0]}',NULL,0,0,0);
INSERT INTO "players" VALUES('1256f6df754b4abe',1.79859125177164125438e+09,0,'{"name": "Cleo", "rating": [800, 400, 0]}',NULL,0,0,0);
CREATE TABLE profile_codes (
	code_hash VARCHAR(64) NOT NULL, 
	player_id VARCHAR(32) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	made_by VARCHAR(64) NOT NULL, 
	asked_by VARCHAR(64), 
	expires DOUBLE, 
	is_used BOOLEAN NOT NULL, 
	PRIMARY KEY (code_hash), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE puzzle_results (
	player_id VARCHAR(32) NOT NULL, 
	puzzle VARCHAR(32) NOT NULL, 
	solved BOOLEAN NOT NULL, 
	first_try BOOLEAN NOT NULL, 
	updated DOUBLE NOT NULL, 
	PRIMARY KEY (player_id, puzzle), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE resumptions (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "resumptions" VALUES(1,1.79859125167147755617e+09);
CREATE TABLE revocations (
	at DOUBLE NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (at, game_id)
);
CREATE TABLE seats (
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	player_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES('e2ae4089ed16b08a','red','59608096127cc313');
INSERT INTO "seats" VALUES('e2ae4089ed16b08a','yellow','af8bd5c275c19bed');
CREATE TABLE server_secrets (
	name VARCHAR(32) NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "server_secrets" VALUES('player ids','775d81c594b8f8334d7294d6b4ef0130494ea0287d297b983668e5e3caea6dd8');
CREATE TABLE subscriptions (
	key_hash VARCHAR(64) NOT NULL, 
	endpoint_hash VARCHAR(64) NOT NULL, 
	subscription JSON NOT NULL, 
	created DOUBLE NOT NULL, 
	PRIMARY KEY (key_hash), 
	FOREIGN KEY(key_hash) REFERENCES player_keys (key_hash)
);
CREATE TABLE tokens (
	token_hash VARCHAR(64) NOT NULL, 
	game_id VARCHAR(32) NOT NULL, 
	seat VARCHAR(6) NOT NULL, 
	key_hash VARCHAR(64), 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('57048c31987802fb5b2324f1f307865682340258ba827bb7881ff1cea9ae31d2','e2ae4089ed16b08a','yellow','c2fc876aec8025cca5e5f5d646261a9e1750ae0f55ee85a5ceea9a64ae84b5ce');
CREATE TABLE tournament_members (
	tournament_id VARCHAR(32) NOT NULL, 
	player_id VARCHAR(32) NOT NULL, 
	entrant VARCHAR(32) NOT NULL, 
	PRIMARY KEY (tournament_id, player_id, entrant), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tournament_members" VALUES('19fa150a3393afcc','af8bd5c275c19bed','');
CREATE TABLE tournaments (
	id VARCHAR(32) NOT NULL, 
	revision BIGINT NOT NULL, 
	document JSON NOT NULL, 
	summary JSON NOT NULL, 
	updated DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES('19fa150a3393afcc',7,'{"haru_tournament": 1, "name": "Club night", "format": "swiss", "terms": {"rules": {}, "croak": "coin", "move_seconds": null, "game_seconds": null, "increment_seconds": 0, "round_limit": null, "hide_spent": false, "rated": false}, "swiss_rounds": 2, "no_show_seconds": 300, "on_boards": false, "computer_level": null, "is_closed": true, "entrants": [{"id": "e1", "name": "Player 0", "status": "in", "head_start": 0, "level": null, "added_with": null}, {"id": "e2", "name": "Player 1", "status": "in", "head_start": 0, "level": null, "added_with": null}, {"id": "e3", "name": "Player 2", "status": "in", "head_start": 0, "level": null, "added_with": null}], "entrants_added": 3, "rounds": [{"tables": [{"red": "e1", "yellow": "e2", "on_devices": false, "game": null, "start": [0, 0], "result": ["red", 5, 2], "is_ruled": true, "reports": {}}, {"red": "e3", "yellow": null, "on_devices": false, "game": null, "start": [0, 0], "result": ["red", null, null], "is_ruled": false, "reports": {}}], "resting": [], "started": 1798591251.9332662}], "draft": null, "links": {"e1": "c011b127cb310a77bcd10e718578aece5f52a9297e2be2754133cb6f152d4428"}, "was_ended": false, "next_id": null}','{"name": "Club night", "entrants": 3, "round": 1, "finished": false, "is_league": false, "out": [], "has_results": true}',1.79859125203433299067e+09);
CREATE TABLE verdicts (
	game_id VARCHAR(32) NOT NULL, 
	course INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	verdict JSON NOT NULL, 
	PRIMARY KEY (game_id, course, at), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE INDEX ix_players_rating ON players (is_public, rating);
CREATE INDEX ix_games_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX ix_games_tournament ON games (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX ix_player_keys_player_id ON player_keys (player_id);
CREATE INDEX ix_profile_codes_player_id ON profile_codes (player_id);
CREATE INDEX ix_profile_codes_made_by ON profile_codes (made_by);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_listings_player ON listings (player_id, ended_at);
CREATE INDEX ix_tokens_game_id ON tokens (game_id);
CREATE INDEX ix_invites_game_id ON invites (game_id);
CREATE INDEX ix_challenges_player_id ON challenges (player_id);
CREATE INDEX ix_challenges_terms_hash ON challenges (terms_hash);
CREATE INDEX ix_challenges_to_player ON challenges (to_player);
CREATE INDEX ix_challenges_expires ON challenges (expires);
CREATE INDEX ix_blocks_blocked_id ON blocks (blocked_id);
CREATE INDEX ix_alerts_due ON alerts (due) WHERE due IS NOT NULL;
CREATE INDEX ix_tournament_members_player_id ON tournament_members (player_id);
CREATE INDEX ix_subscriptions_endpoint_hash ON subscriptions (endpoint_hash);
COMMIT;
