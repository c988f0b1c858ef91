BEGIN TRANSACTION;
CREATE TABLE aliases (alias TEXT PRIMARY KEY, player TEXT REFERENCES players) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('bgstats:p0','fd5c2e30d4ef');
INSERT INTO "aliases" VALUES('bgstats:p1','2496b49fe823');
INSERT INTO "aliases" VALUES('bgstats:p2','dd834e1b5ba0');
INSERT INTO "aliases" VALUES('bgstats:p3','f4b77cbf2acc');
INSERT INTO "aliases" VALUES('bgstats:p5','c12f98d2181f');
INSERT INTO "aliases" VALUES('bgstats:p6','4ef7ec895494');
INSERT INTO "aliases" VALUES('bgstats:p7','555933b49075');
CREATE TABLE digests (scope TEXT PRIMARY KEY, until TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games,
        action TEXT NOT NULL,
        clock INTEGER NOT NULL,
        head INTEGER NOT NULL,
        length INTEGER NOT NULL,
        paused INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        parent INTEGER REFERENCES entries,
        step TEXT
    );
INSERT INTO "entries" VALUES(1,'2eefaca9-5e17-468d-afbc-10ae8f80eec3','',0,0,1,0,0,NULL,'{"format":1,"value":{"$":"step","action":"","at":0,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false}],"first":0,"turn":0,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":false,"questions":[],"offers":[],"warned":false,"amos":null,"deadline":null,"result":null},"news":[],"revision":0,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(2,'2eefaca9-5e17-468d-afbc-10ae8f80eec3','finale @2',0,1,2,0,1,1,'{"format":1,"value":{"$":"step","action":"finale @2","at":0,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":true},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":true,"stones":4,"fresh":0},{"$":"amos.socket","mask":true,"stones":4,"fresh":0},{"$":"amos.socket","mask":true,"stones":4,"fresh":0},{"$":"amos.socket","mask":true,"stones":4,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":true,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":true,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":true}],"first":0,"turn":0,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":false,"questions":[],"offers":[],"warned":false,"amos":1,"deadline":240000,"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player} wins the Mask of Ether","values":[["player",{"$":"seat","index":1}]],"plural":""},"icon":"ether","amend":"","alert":false,"brief":null},{"$":"news","message":{"$":"message","text":"{player} is Amos Daragon: {time} to restore the balance","values":[["player",{"$":"seat","index":1}],["time","4:00"]],"plural":""},"icon":"ether","amend":"","alert":false,"brief":null}],"revision":1,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(3,'2eefaca9-5e17-468d-afbc-10ae8f80eec3','end @1 @2 @3',95000,2,3,0,2,2,'{"format":1,"value":{"$":"step","action":"end @1 @2 @3","at":95000,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":true},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":true,"stones":4,"fresh":0},{"$":"amos.socket","mask":true,"stones":4,"fresh":0},{"$":"amos.socket","mask":true,"stones":4,"fresh":0},{"$":"amos.socket","mask":true,"stones":4,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":true,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":true,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":true}],"first":0,"turn":0,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":false,"questions":[],"offers":[],"warned":false,"amos":1,"deadline":240000,"result":{"$":"result","at":95000,"winners":[0,1,2],"outcome":"balance","honours":[["amos",1]],"scores":[],"ranks":[],"teams":[]}},"news":[{"$":"news","message":{"$":"message","text":"The balance of the world is restored","values":[],"plural":""},"icon":"ether","amend":"","alert":false,"brief":null}],"revision":2,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(4,'5e7ec5bc-471e-4b1d-a76b-b60e159c1928','',0,0,1,0,0,NULL,'{"format":1,"value":{"$":"step","action":"","at":0,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false}],"first":0,"turn":0,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":false,"questions":[],"offers":[],"warned":false,"amos":null,"deadline":null,"result":null},"news":[],"revision":0,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(5,'5e7ec5bc-471e-4b1d-a76b-b60e159c1928','find mask fire',0,1,2,0,1,4,'{"format":1,"value":{"$":"step","action":"find mask fire","at":0,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":true,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":true,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false}],"first":0,"turn":0,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":true,"questions":[],"offers":[],"warned":false,"amos":null,"deadline":null,"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player} finds {item}","values":[["player",{"$":"seat","index":0}],["item",{"$":"message","text":"the fire mask","values":[],"plural":""}]],"plural":""},"icon":"mask fire","amend":"amend player @1 mask fire","alert":false,"brief":{"$":"message","text":"{player}: {item}","values":[["player",{"$":"seat","index":0}],["item",{"$":"message","text":"Fire mask","values":[],"plural":""}]],"plural":""}}],"revision":1,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(6,'5e7ec5bc-471e-4b1d-a76b-b60e159c1928','find stone fire',0,2,3,0,2,5,'{"format":1,"value":{"$":"step","action":"find stone fire","at":0,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":true,"stones":1,"fresh":1},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":true,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false}],"first":0,"turn":0,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":true,"questions":[],"offers":[],"warned":false,"amos":null,"deadline":null,"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player} finds {item}","values":[["player",{"$":"seat","index":0}],["item",{"$":"message","text":"a fire stone","values":[],"plural":""}]],"plural":""},"icon":"stone fire","amend":"amend player @1 stone fire","alert":false,"brief":{"$":"message","text":"{player}: {item}","values":[["player",{"$":"seat","index":0}],["item",{"$":"message","text":"Fire stone","values":[],"plural":""}]],"plural":""}}],"revision":2,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(7,'5e7ec5bc-471e-4b1d-a76b-b60e159c1928','next',0,3,4,0,3,6,'{"format":1,"value":{"$":"step","action":"next","at":0,"state":{"$":"amos.state","players":[{"$":"amos.player","sockets":[{"$":"amos.socket","mask":true,"stones":1,"fresh":1},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":true,"unknown":false},{"$":"amos.player","sockets":[{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0},{"$":"amos.socket","mask":false,"stones":0,"fresh":0}],"hand":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"skips":0,"ether":false,"numbers":[],"has_tried":false,"tried_this_turn":false,"entered":false,"unknown":false}],"first":0,"turn":1,"turns":true,"finale_length":240000,"round":1,"treasure":{"$":"amos.bag","counts":[0,0,0,0,0,0,0,0]},"throw":{"$":"amos.throw","colours":[],"movement":"","extra":0,"at":0},"acted":false,"questions":[],"offers":[],"warned":false,"amos":null,"deadline":null,"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player}\u2019s turn","values":[["player",{"$":"seat","index":1}]],"plural":""},"icon":"turn","amend":"","alert":false,"brief":null}],"revision":3,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(8,'5e7ec5bc-471e-4b1d-a76b-b60e159c1928','undo',0,2,4,0,4,6,NULL);
INSERT INTO "entries" VALUES(9,'5e7ec5bc-471e-4b1d-a76b-b60e159c1928','pause',0,2,4,1,5,6,NULL);
INSERT INTO "entries" VALUES(10,'424f274d-4550-4b9f-98cd-e639785deb08','',0,0,1,0,0,NULL,'{"format":1,"value":{"$":"step","action":"","at":0,"state":{"$":"algomancy.state","players":[{"$":"algomancy.player","life":30,"fell":0,"resources":[0,0,0,0,0,0],"played":0,"spent":0},{"$":"algomancy.player","life":30,"fell":0,"resources":[0,0,0,0,0,0],"played":0,"spent":0}],"mode":"ffa","published":false,"holder":0,"round":1,"step":0,"combat":0,"formation":{"$":"algomancy.formation","columns":[],"to_player":null,"attacker_tokens":0,"defender_tokens":0},"result":null},"news":[],"revision":0,"joined":false,"amends":null,"objects":[],"clocks":{"$":"clocks","countdown":0,"countdown_start":0,"turn_limit":0,"turn_start":0,"chess":600000,"increment":0,"banks":[600000,600000],"holder":0,"held_since":0}}}');
INSERT INTO "entries" VALUES(11,'424f274d-4550-4b9f-98cd-e639785deb08','life @2 -4',0,1,2,0,1,10,'{"format":1,"value":{"$":"step","action":"life @2 -4","at":0,"state":{"$":"algomancy.state","players":[{"$":"algomancy.player","life":30,"fell":0,"resources":[0,0,0,0,0,0],"played":0,"spent":0},{"$":"algomancy.player","life":26,"fell":0,"resources":[0,0,0,0,0,0],"played":0,"spent":0}],"mode":"ffa","published":false,"holder":0,"round":1,"step":0,"combat":0,"formation":{"$":"algomancy.formation","columns":[],"to_player":null,"attacker_tokens":0,"defender_tokens":0},"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player} {change}: {life} life","values":[["player",{"$":"message","text":"{value}","values":[["value",{"$":"seat","index":1}]],"plural":""}],["change","\u22124"],["life",26]],"plural":""},"icon":"heart","amend":"life @2","alert":false,"brief":{"$":"message","text":"{player} {value}","values":[["player",{"$":"message","text":"{value}","values":[["value",{"$":"seat","index":1}]],"plural":""}],["value",26]],"plural":""}}],"revision":1,"joined":false,"amends":null,"objects":[],"clocks":{"$":"clocks","countdown":0,"countdown_start":0,"turn_limit":0,"turn_start":0,"chess":600000,"increment":0,"banks":[600000,600000],"holder":0,"held_since":0}}}');
INSERT INTO "entries" VALUES(12,'424f274d-4550-4b9f-98cd-e639785deb08','pause',0,1,2,1,2,11,NULL);
INSERT INTO "entries" VALUES(13,'cb5de031-23a7-4ccf-88c0-9e6ee20b2aac','',0,0,1,0,0,NULL,'{"format":1,"value":{"$":"step","action":"","at":0,"state":{"$":"primes.state","players":[{"$":"primes.player","prestige":0,"house":"","persona":{"$":"primes.character","name":"","might":null,"token":false,"unique":false,"exhausted":false,"damage":0},"followers":[],"primes":[],"hidden":0,"watched":[]},{"$":"primes.player","prestige":0,"house":"","persona":{"$":"primes.character","name":"","might":null,"token":false,"unique":false,"exhausted":false,"damage":0},"followers":[],"primes":[],"hidden":0,"watched":[]}],"goal":25,"first":0,"turn":0,"round":1,"phase":"start","cards":0,"duelled":false,"result":null},"news":[],"revision":0,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(14,'cb5de031-23a7-4ccf-88c0-9e6ee20b2aac','prestige @1 +3',0,1,2,0,1,13,'{"format":1,"value":{"$":"step","action":"prestige @1 +3","at":0,"state":{"$":"primes.state","players":[{"$":"primes.player","prestige":3,"house":"","persona":{"$":"primes.character","name":"","might":null,"token":false,"unique":false,"exhausted":false,"damage":0},"followers":[],"primes":[],"hidden":0,"watched":[]},{"$":"primes.player","prestige":0,"house":"","persona":{"$":"primes.character","name":"","might":null,"token":false,"unique":false,"exhausted":false,"damage":0},"followers":[],"primes":[],"hidden":0,"watched":[]}],"goal":25,"first":0,"turn":0,"round":1,"phase":"start","cards":0,"duelled":false,"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player} {change}: {total} Prestige","values":[["player",{"$":"seat","index":0}],["change","+3"],["total",3]],"plural":""},"icon":"crown","amend":"prestige @1","alert":false,"brief":{"$":"message","text":"{player} {value}","values":[["player",{"$":"seat","index":0}],["value",3]],"plural":""}}],"revision":1,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(15,'cb5de031-23a7-4ccf-88c0-9e6ee20b2aac','pause',0,1,2,1,2,14,NULL);
INSERT INTO "entries" VALUES(16,'e28f9e9c-fd15-49e2-b12a-21cbb1c75d16','',0,0,1,0,0,NULL,'{"format":1,"value":{"$":"step","action":"","at":0,"state":{"$":"dreadforge.state","parties":[{"$":"dreadforge.party","power":0,"quests":0,"trophies":0,"etna_trophies":0,"glyphs_active":0,"glyphs_exhausted":0,"health":0},{"$":"dreadforge.party","power":0,"quests":0,"trophies":0,"etna_trophies":0,"glyphs_active":0,"glyphs_exhausted":0,"health":0},{"$":"dreadforge.party","power":0,"quests":0,"trophies":0,"etna_trophies":0,"glyphs_active":0,"glyphs_exhausted":0,"health":0}],"crown":0,"thresholds":[6,18,30],"avatar":false,"catastrophe":false,"etna_drops":true,"round":1,"phase":0,"moon":1,"engraved":0,"magma_down":false,"result":null,"bonuses":false,"last_dropped":0},"news":[],"revision":0,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(17,'e28f9e9c-fd15-49e2-b12a-21cbb1c75d16','power @2 +2',0,1,2,0,1,16,'{"format":1,"value":{"$":"step","action":"power @2 +2","at":0,"state":{"$":"dreadforge.state","parties":[{"$":"dreadforge.party","power":0,"quests":0,"trophies":0,"etna_trophies":0,"glyphs_active":0,"glyphs_exhausted":0,"health":0},{"$":"dreadforge.party","power":2,"quests":0,"trophies":0,"etna_trophies":0,"glyphs_active":0,"glyphs_exhausted":0,"health":0},{"$":"dreadforge.party","power":0,"quests":0,"trophies":0,"etna_trophies":0,"glyphs_active":0,"glyphs_exhausted":0,"health":0}],"crown":0,"thresholds":[6,18,30],"avatar":false,"catastrophe":false,"etna_drops":true,"round":1,"phase":0,"moon":1,"engraved":0,"magma_down":false,"result":null,"bonuses":false,"last_dropped":0},"news":[{"$":"news","message":{"$":"message","text":"Power: {changes}","values":[["changes",[{"$":"message","text":"{change} (now {total})","values":[["change",{"$":"message","text":"{player} {change}","values":[["player",{"$":"message","text":"{value}","values":[["value",{"$":"seat","index":1}]],"plural":""}],["change","+2"]],"plural":""}],["total",2]],"plural":""}]]],"plural":""},"icon":"star","amend":"","alert":false,"brief":{"$":"message","text":"{value}","values":[["value",[{"$":"message","text":"{player} {change}","values":[["player",{"$":"message","text":"{value}","values":[["value",{"$":"seat","index":1}]],"plural":""}],["change","+2"]],"plural":""}]]],"plural":""}}],"revision":1,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(18,'e28f9e9c-fd15-49e2-b12a-21cbb1c75d16','pause',0,1,2,1,2,17,NULL);
INSERT INTO "entries" VALUES(19,'a0672405-4e5a-400b-8d8f-0ae485f92475','',0,0,1,0,0,NULL,'{"format":1,"value":{"$":"step","action":"","at":0,"state":{"$":"pad.state","terms":{"$":"pad.terms","title":"","wins":"lowest","start":0,"target":100,"by_rounds":true,"last_round":0,"teams":0,"turns":false},"players":3,"sides":[{"$":"pad.side","points":0,"rounds":[],"counters":[],"categories":[]},{"$":"pad.side","points":0,"rounds":[],"counters":[],"categories":[]},{"$":"pad.side","points":0,"rounds":[],"counters":[],"categories":[]}],"first":0,"turn":0,"round":1,"shared":[],"rolls":[],"result":null},"news":[],"revision":0,"joined":false,"amends":null,"objects":[],"clocks":null}}');
INSERT INTO "entries" VALUES(20,'a0672405-4e5a-400b-8d8f-0ae485f92475','score @3 +13',0,1,2,0,1,19,'{"format":1,"value":{"$":"step","action":"score @3 +13","at":0,"state":{"$":"pad.state","terms":{"$":"pad.terms","title":"","wins":"lowest","start":0,"target":100,"by_rounds":true,"last_round":0,"teams":0,"turns":false},"players":3,"sides":[{"$":"pad.side","points":0,"rounds":[],"counters":[],"categories":[]},{"$":"pad.side","points":0,"rounds":[],"counters":[],"categories":[]},{"$":"pad.side","points":13,"rounds":[],"counters":[],"categories":[]}],"first":0,"turn":0,"round":1,"shared":[],"rolls":[],"result":null},"news":[{"$":"news","message":{"$":"message","text":"{player} {change}, now {value}","values":[["player",{"$":"message","text":"{value}","values":[["value",{"$":"seat","index":2}]],"plural":""}],["change","+13"],["value","13"]],"plural":""},"icon":"pad","amend":"","alert":false,"brief":{"$":"message","text":"{value}","values":[["value",[{"$":"message","text":"{player} {change}","values":[["player",{"$":"message","text":"{value}","values":[["value",{"$":"seat","index":2}]],"plural":""}],["change","+13"]],"plural":""}]]],"plural":""}}],"revision":1,"joined":false,"amends":null,"objects":[],"clocks":null}}');
CREATE TABLE games (
        uuid TEXT PRIMARY KEY,
        setup TEXT NOT NULL,
        started TEXT NOT NULL,
        clock INTEGER NOT NULL DEFAULT 0,
        last_entry INTEGER,
        result TEXT
    );
INSERT INTO "games" VALUES('2eefaca9-5e17-468d-afbc-10ae8f80eec3','{"format":1,"value":{"$":"setup","game":"amos","names":["Ada","Bo","Cy"],"first":0,"options":[],"definition":""}}','2026-12-25T07:51:38+00:00',95000,3,'{"format":1,"value":{"$":"result","at":95000,"winners":[0,1,2],"outcome":"balance","honours":[["amos",1]],"scores":[],"ranks":[],"teams":[]}}');
INSERT INTO "games" VALUES('5e7ec5bc-471e-4b1d-a76b-b60e159c1928','{"format":1,"value":{"$":"setup","game":"amos","names":["Ada","Bo"],"first":0,"options":[],"definition":""}}','2026-12-25T07:51:39+00:00',0,9,NULL);
INSERT INTO "games" VALUES('424f274d-4550-4b9f-98cd-e639785deb08','{"format":1,"value":{"$":"setup","game":"algomancy","names":["Ada","Bo"],"first":0,"options":[["chess","600"]],"definition":""}}','2026-12-25T07:51:39+00:00',0,12,NULL);
INSERT INTO "games" VALUES('cb5de031-23a7-4ccf-88c0-9e6ee20b2aac','{"format":1,"value":{"$":"setup","game":"primes","names":["Ada","Bo"],"first":0,"options":[],"definition":""}}','2026-12-25T07:51:39+00:00',0,15,NULL);
INSERT INTO "games" VALUES('e28f9e9c-fd15-49e2-b12a-21cbb1c75d16','{"format":1,"value":{"$":"setup","game":"dreadforge","names":["Ada","Bo"],"first":0,"options":[],"definition":""}}','2026-12-25T07:51:39+00:00',0,18,NULL);
INSERT INTO "games" VALUES('a0672405-4e5a-400b-8d8f-0ae485f92475','{"format":1,"value":{"$":"setup","game":"pad:hearts","names":["Ada","Bo","Cy"],"first":0,"options":[],"definition":"format = 1\ntranslate = true\ntitle = \"Hearts\"\nblurb = \"Hand by hand to 100; the lowest score wins\"\nicon = \"heart\"\nplayers = \"3-6\"\nwins = \"lowest\"\ntarget = 100\nrounds = true\n\n[[notes]]\ntitle = \"Points\"\ntext = \"Each heart that you take is 1 and the queen of spades is 13, so a hand adds up to 26.\"\n\n[[notes]]\ntitle = \"Shooting the moon\"\ntext = \"Take all 26 and you score nothing, while everyone else scores 26.\"\n\n[[notes]]\ntitle = \"Passing\"\ntext = \"With four players, pass three cards to the left, then to the right, then across, then not at all.\""}}','2026-12-25T07:51:39+00:00',0,20,NULL);
CREATE TABLE nights (
        id INTEGER PRIMARY KEY,
        date TEXT NOT NULL,
        is_ended INTEGER NOT NULL DEFAULT 0,
        lapses TEXT -- NULL where the clock was not to be trusted
    );
INSERT INTO "nights" VALUES(1,'2025-03-08',0,NULL);
CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL, colour TEXT NOT NULL);
INSERT INTO "players" VALUES('2496b49fe823','Ben','ben','blue');
INSERT INTO "players" VALUES('dd834e1b5ba0','Chloé','chloé','orange');
INSERT INTO "players" VALUES('fd5c2e30d4ef','Ana','ana','green');
INSERT INTO "players" VALUES('4ef7ec895494','Gus','gus','pink');
INSERT INTO "players" VALUES('f4b77cbf2acc','Dev','dev','yellow');
INSERT INTO "players" VALUES('c12f98d2181f','Farah','farah','purple');
INSERT INTO "players" VALUES('555933b49075','Hana','hana','white');
INSERT INTO "players" VALUES('dedb88761f74','Ada','ada','red');
INSERT INTO "players" VALUES('e8fa5739d39e','Bo','bo','cyan');
INSERT INTO "players" VALUES('31e8129c1817','Cy','cy','brown');
CREATE TABLE plays (
        id INTEGER PRIMARY KEY,
        status TEXT NOT NULL, -- kept, deleted or withdrawn
        folded TEXT NOT NULL,
        uuid TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL,
        date TEXT NOT NULL,
        source TEXT NOT NULL,
        game TEXT NOT NULL,
        length INTEGER NOT NULL,
        finale INTEGER,
        outcome TEXT,
        cooperative INTEGER NOT NULL,
        lowest_wins INTEGER NOT NULL,
        quantity INTEGER NOT NULL,
        location TEXT NOT NULL,
        comments TEXT NOT NULL,
        bgg_game INTEGER,
        bgg_play INTEGER,
        night INTEGER REFERENCES nights,
        left_out INTEGER NOT NULL,
        ignored INTEGER NOT NULL
    );
INSERT INTO "plays" VALUES(1,'kept','harbour lights','da8d3563-42d8-5dbc-babf-ae5dec700914','Harbour Lights','2021-01-01T19:00:00','bgstats','',2460000,NULL,NULL,0,0,1,'','',NULL,NULL,NULL,0,0);
INSERT INTO "plays" VALUES(2,'kept','harbour lights','8986dcbb-b80a-5fe4-bd35-88172cf144ba','Harbour Lights','2023-01-01T19:00:00','bgstats','',3300000,NULL,NULL,0,0,1,'','',NULL,NULL,NULL,0,0);
INSERT INTO "plays" VALUES(3,'kept','amos daragon','2eefaca9-5e17-468d-afbc-10ae8f80eec3','Amos Daragon','2025-03-08T07:51:39','table','amos',95000,95000,'balance',1,0,1,'','',NULL,NULL,1,0,0);
INSERT INTO "plays" VALUES(4,'kept','harbour lights','5bafe530-5162-473c-b506-a6d830dced05','Harbour Lights','2025-03-08T07:51:39','hand','',0,NULL,NULL,0,0,1,'','',NULL,NULL,1,0,0);
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "preferences" VALUES('layout','standing');
CREATE TABLE rolls (die TEXT NOT NULL, face TEXT NOT NULL, at TEXT NOT NULL);
CREATE TABLE seats (
        play INTEGER NOT NULL REFERENCES plays,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT REFERENCES players,
        winner INTEGER NOT NULL,
        score NUMERIC,
        score_text TEXT NOT NULL,
        rank INTEGER,
        team TEXT NOT NULL,
        role TEXT NOT NULL,
        started INTEGER NOT NULL,
        is_party INTEGER NOT NULL,
        PRIMARY KEY (play, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'Ben','2496b49fe823',0,65,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(1,1,'Chloé','dd834e1b5ba0',1,80,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(1,2,'Ana','fd5c2e30d4ef',0,64,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(2,0,'Ana','fd5c2e30d4ef',1,80,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(2,1,'Gus','4ef7ec895494',0,52,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(2,2,'Dev','f4b77cbf2acc',0,47,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(2,3,'Farah','c12f98d2181f',0,72,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(2,4,'Hana','555933b49075',0,73,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(3,0,'Ada','dedb88761f74',1,NULL,'',1,'','',1,0);
INSERT INTO "seats" VALUES(3,1,'Bo','e8fa5739d39e',1,NULL,'',1,'','amos',0,0);
INSERT INTO "seats" VALUES(3,2,'Cy','31e8129c1817',1,NULL,'',1,'','',0,0);
INSERT INTO "seats" VALUES(4,0,'Ada','dedb88761f74',1,9,'',NULL,'','',0,0);
INSERT INTO "seats" VALUES(4,1,'Guest',NULL,0,4,'',NULL,'','',0,0);
CREATE TABLE tags (
        uid TEXT NOT NULL,
        game TEXT NOT NULL,
        action TEXT NOT NULL,
        is_object INTEGER NOT NULL,
        PRIMARY KEY (uid, game)
    );
INSERT INTO "tags" VALUES('0A0B0C0D','','player Ada',0);
CREATE INDEX games_by_last_entry ON games (last_entry);
CREATE INDEX steps_by_depth ON entries (game, head, id) WHERE step IS NOT NULL;
CREATE INDEX rolls_by_die ON rolls (die);
CREATE INDEX players_by_name ON players (folded);
CREATE INDEX plays_by_date ON plays (date) WHERE status = 'kept';
CREATE INDEX plays_by_title ON plays (folded, date) WHERE status = 'kept';
CREATE INDEX plays_by_night ON plays (night, date) WHERE night IS NOT NULL;
CREATE INDEX seats_by_player ON seats (player) WHERE player IS NOT NULL;
CREATE TRIGGER play_added AFTER INSERT ON plays
        BEGIN DELETE FROM digests WHERE until > nullif(new.date, ''); END;
CREATE TRIGGER play_changed AFTER UPDATE ON plays
        BEGIN DELETE FROM digests WHERE until > nullif(old.date, '') OR until > nullif(new.date, ''); END;
COMMIT;
PRAGMA user_version = 1;
