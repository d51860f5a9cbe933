BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('5a13303a-634b-4594-80b7-4fe25e1f2641','1',1798884251000,1798884251000,'greenlight');
CREATE TABLE assets (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	media_type VARCHAR NOT NULL, 
	sha256 VARCHAR NOT NULL, 
	size_bytes INTEGER NOT NULL, 
	width INTEGER, 
	height INTEGER, 
	seconds DOUBLE, 
	has_sound BOOLEAN, 
	CONSTRAINT pk_assets PRIMARY KEY (id), 
	CONSTRAINT fk_assets_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "assets" VALUES('1ed0240e70854e6eb86198030d9dd785','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.286014','主图.png','image','image/png','0dd3f12281ca43c60459faa8f30581c64e2396d3983dfd8635e3fdf64a4f7dfd',120,16,12,NULL,NULL);
INSERT INTO "assets" VALUES('b2cb1a81771d418cbec05897fdc9306c','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.893540','Cup.png','image','image/png','ee5e8fd40f333cf7288f0e9c4f2db815423d36ad3e8384d834e73742d13428b4',126,16,16,NULL,NULL);
INSERT INTO "assets" VALUES('789fbcac8810476bb9fe6c35b53edabe','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.215657','brief.txt','text','text/plain','c3f165fbe66418aa90badc6f56f052981c140738bcbe389b46dc0c464887354f',11,NULL,NULL,NULL,NULL);
CREATE TABLE batches (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	digest VARCHAR NOT NULL, 
	inverses TEXT NOT NULL, 
	undone BOOLEAN NOT NULL, 
	CONSTRAINT pk_batches PRIMARY KEY (id), 
	CONSTRAINT fk_batches_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_batches_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "batches" VALUES('d4b3f88496264823b047d1324c32480b','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.331728','d248a8e37d4ce3b028a0906676c6d15c','[{"node_id":"81364e72b98d472a852941f3b91e1c3e","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"d4b3f88496264823b047d1324c32480b"}}]',0);
INSERT INTO "batches" VALUES('f19556d6439d458ca9eaf37448cc3726','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.355470','8c1ee92b5e30cebc0e18680f62a9fe35','[{"node_id":"d901b828f293472ab2880246e3f4d9dc","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"f19556d6439d458ca9eaf37448cc3726"}}]',0);
INSERT INTO "batches" VALUES('d0eb29e431544b8fa60acaa65acb64de','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.375497','8a5d383397a810d33fe609731e8ec58f','[{"node_id":"d5727590c4db479c8bd911b902022e40","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"d0eb29e431544b8fa60acaa65acb64de"}}]',0);
INSERT INTO "batches" VALUES('ee8c752f56d143308c443bf315459176','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.396726','34bba9f0f6bbf2abe70e68cdb2f7c4f2','[{"node_id":"c22835134707403aa10d983bebe4c75e","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"ee8c752f56d143308c443bf315459176"}}]',0);
INSERT INTO "batches" VALUES('4fb1260214f5487fa446ec7b29930e6e','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.991053','036a4e5d8d8fbbd1845b5b9f47f69432','[{"node_id":"c072365bd1dd487fa853bf4d399fbf6b","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"4fb1260214f5487fa446ec7b29930e6e"}}]',0);
INSERT INTO "batches" VALUES('5dccc03afce24a559a0c3b918ca14222','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.007196','06b088501a4a7f8a591b7082228d94e7','[{"node_id":"8ecf2b6a6dd1423597c7ebbcf56b269f","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"5dccc03afce24a559a0c3b918ca14222"}}]',0);
CREATE TABLE brief_fields (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	replaces_id VARCHAR, 
	is_standard BOOLEAN NOT NULL, 
	label VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	fact BOOLEAN NOT NULL, 
	certainty VARCHAR NOT NULL, 
	source TEXT NOT NULL, 
	was VARCHAR, 
	CONSTRAINT pk_brief_fields PRIMARY KEY (id), 
	CONSTRAINT fk_brief_fields_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_brief_fields_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_brief_fields_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_brief_fields_task_id FOREIGN KEY(task_id) REFERENCES tasks (id), 
	CONSTRAINT uq_brief_fields_task_id_key_revision UNIQUE (task_id, "key", revision)
);
CREATE TABLE canvases (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	trashed BOOLEAN NOT NULL, 
	CONSTRAINT pk_canvases PRIMARY KEY (id), 
	CONSTRAINT fk_canvases_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "canvases" VALUES('194fa15a367248e0b1fedea602b2d225','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.178052','Make the mug',0);
CREATE TABLE cards (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	step VARCHAR, 
	content TEXT NOT NULL, 
	answers TEXT NOT NULL, 
	quote_id VARCHAR, 
	awaited BOOLEAN NOT NULL, 
	CONSTRAINT pk_cards PRIMARY KEY (id), 
	CONSTRAINT fk_cards_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_cards_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_cards_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_cards_quote_id FOREIGN KEY(quote_id) REFERENCES quotes (id), 
	CONSTRAINT fk_cards_task_id FOREIGN KEY(task_id) REFERENCES tasks (id), 
	CONSTRAINT uq_cards_quote_id UNIQUE (quote_id)
);
INSERT INTO "cards" VALUES('e445f4f39f184f8a89e3bcdc31ffe9fc','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.048770','5aed620912af43ea8803e4a83fdccf8f','approved',NULL,'{"kind":"batch","summary":"","work":{"operations":[],"generate":["c072365bd1dd487fa853bf4d399fbf6b"]},"effects":[{"node_id":"c072365bd1dd487fa853bf4d399fbf6b","action":"keep","kind":"image","title":"Mug","asset_id":null,"versions":{"deleted":"4fb1260214f5487fa446ec7b29930e6e"},"before":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"after":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"inputs":[{"title":"主图","role":"reference"}],"inputs_before":[{"title":"主图","role":"reference"}],"text_before":"","take_before":null,"take":null,"configured":true,"generate":true,"is_made":true,"ratio":"1:1","duration":null,"model":"gpt-image-2.6-flare","price":{"micros":56000,"currency":"USD"},"alternatives":[],"unsourced":[],"purpose":"","later":false,"leeway":[]}]}','{}',NULL,0);
INSERT INTO "cards" VALUES('b4324b77e3374db1a7a2b65ac85a0132','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.169907','5aed620912af43ea8803e4a83fdccf8f','open',NULL,'{"kind":"quote","later":[]}','{}','55130f15f65f4c808c41df82be3d5330',0);
INSERT INTO "cards" VALUES('bd8a9721fb994b90adf4973c1f1bd3aa','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.368966','7f1c5b8ab97b463f955ce62cf684806e','open','propose','{"kind":"proposal","version":1,"title":"Two scenes","content":"A **warm** pair.","gaps":[],"keeps":[],"my_choices":[],"brief":[],"work":{"operations":[{"op":"create","node_id":"83769ebd1d34d08a75ae7a682b4482f8","kind":"image","asset_id":null,"fields":{"title":"Dawn","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dawn","layout":null,"prefer":null},"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null}},{"op":"create","node_id":"4a1f39d533249b30346547db2767f90e","kind":"image","asset_id":null,"fields":{"title":"Dusk","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dusk","layout":null,"prefer":null},"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null}}],"generate":["83769ebd1d34d08a75ae7a682b4482f8","4a1f39d533249b30346547db2767f90e"]},"later":[],"effects":[{"node_id":"83769ebd1d34d08a75ae7a682b4482f8","action":"create","kind":"image","title":"Dawn","asset_id":null,"versions":{},"before":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"after":{"title":"Dawn","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dawn","layout":null,"prefer":null},"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"inputs":[],"inputs_before":[],"text_before":"","take_before":null,"take":null,"configured":true,"generate":true,"is_made":true,"ratio":"1:1","duration":null,"model":"gpt-image-2.6-flare","price":{"micros":44000,"currency":"USD"},"alternatives":[],"unsourced":[],"purpose":"","later":false,"leeway":[]},{"node_id":"4a1f39d533249b30346547db2767f90e","action":"create","kind":"image","title":"Dusk","asset_id":null,"versions":{},"before":{"title":null,"text":null,"recipe":null,"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"after":{"title":"Dusk","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dusk","layout":null,"prefer":null},"inputs":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"inputs":[],"inputs_before":[],"text_before":"","take_before":null,"take":null,"configured":true,"generate":true,"is_made":true,"ratio":"1:1","duration":null,"model":"gpt-image-2.6-flare","price":{"micros":44000,"currency":"USD"},"alternatives":[],"unsourced":[],"purpose":"","later":false,"leeway":[]}],"names":{"83769ebd1d34d08a75ae7a682b4482f8":"dawn","4a1f39d533249b30346547db2767f90e":"dusk"},"generate_step":"make","difference":null}','{}',NULL,0);
CREATE TABLE chat_calls (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	reported BOOLEAN NOT NULL, 
	CONSTRAINT pk_chat_calls PRIMARY KEY (id), 
	CONSTRAINT fk_chat_calls_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_chat_calls_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_chat_calls_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "chat_calls" VALUES('32c32630e80d47c9acd23d1a6e6b3548','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:19.983811','cc7184effb3d40e684a4bb95c4e94a65','5aed620912af43ea8803e4a83fdccf8f','scripted',4967,11,0);
INSERT INTO "chat_calls" VALUES('0248d18a7494406ba535efeb784d4cfd','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.330836','2958a6455d67438793f7f2fa81ac1fbe','7f1c5b8ab97b463f955ce62cf684806e','scripted',4959,111,0);
CREATE TABLE connections (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	provider VARCHAR NOT NULL, 
	chosen_at DATETIME NOT NULL, 
	base_url VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	sealed_key VARCHAR, 
	vision BOOLEAN NOT NULL, 
	window_tokens INTEGER NOT NULL, 
	token_prices TEXT, 
	price TEXT, 
	CONSTRAINT pk_connections PRIMARY KEY (id), 
	CONSTRAINT fk_connections_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_connections_owner_id_provider UNIQUE (owner_id, provider)
);
INSERT INTO "connections" VALUES('4dc73541f8de4dbf987e102c4d693ded','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.094288','openai-chat','2027-01-02 10:04:12.093576','http://chat.invalid/v1','scripted','gAAAAABrOMucDpeRMLCN9_LWPFPJXZ-ErwbYeEC5MztfOcf1_T6P5UeCf5A4ZHr0fCitZsolIL6RWSmKN-VhJXLiiL_gW5g0vfAfYRYZZ_PCw1_233VXIG0=',0,128000,NULL,NULL);
INSERT INTO "connections" VALUES('c623a34b86c84df794c0ae3a2f1689b6','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.130964','openai-images','2027-01-02 10:04:12.128959','http://images.invalid/v1','gpt-image-2.6-flare','gAAAAABrOMucOwPXHexbq1Q1sj-3e7IQItaGqWuwIjllzY26IILO9gtmiD4_bzDgf3BAzIm4lBR8lhX0QlJ5Dh391vyOSZwEMVFQJz4aqx-oD5GRwkFDRGE=',0,128000,NULL,NULL);
INSERT INTO "connections" VALUES('f82a2fffeb824f9f9dfefbe5fb60637c','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.155502','seedance','2027-01-02 10:04:12.155233','http://video.invalid/v1','doubao-seedance-2-0-mini-260615','gAAAAABrOMucBYxVSWtNwUxBFQH-spvp2YzDBGq1R1q9GXe9iKbwhExL9dC3fOTxiNCnVn8PxsuByiEVI1eQ11QfLxXxqr1nK7BXMYTN9d1yX_Ah-_1zb2Y=',0,128000,NULL,NULL);
CREATE TABLE conversations (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	title VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (id), 
	CONSTRAINT fk_conversations_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_conversations_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "conversations" VALUES('cc7184effb3d40e684a4bb95c4e94a65','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.167936','Make the mug','page');
INSERT INTO "conversations" VALUES('2958a6455d67438793f7f2fa81ac1fbe','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.193321','Two pictures of my cup','page');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE edges (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	source_id VARCHAR NOT NULL, 
	target_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	slot INTEGER, 
	role VARCHAR NOT NULL, 
	CONSTRAINT pk_edges PRIMARY KEY (id), 
	CONSTRAINT fk_edges_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_edges_source_id FOREIGN KEY(source_id) REFERENCES nodes (id), 
	CONSTRAINT fk_edges_target_id FOREIGN KEY(target_id) REFERENCES nodes (id)
);
INSERT INTO "edges" VALUES('f30adde3daac438ba01dd41a0c56b4a4','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.991748','81364e72b98d472a852941f3b91e1c3e','c072365bd1dd487fa853bf4d399fbf6b',0,1,'reference');
CREATE TABLE events (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	subjects TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_events_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_events_canvas_id_number UNIQUE (canvas_id, number)
);
INSERT INTO "events" VALUES('f78ae2f975194f3c9d09eb2fd8667237','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.180260','194fa15a367248e0b1fedea602b2d225',1,'[]');
INSERT INTO "events" VALUES('ed42424cfa074eb2b7bcdcc876e1b43a','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.339809','194fa15a367248e0b1fedea602b2d225',2,'["81364e72b98d472a852941f3b91e1c3e","d4b3f88496264823b047d1324c32480b"]');
INSERT INTO "events" VALUES('56f65463406c4f1a83269a9f47929025','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.356165','194fa15a367248e0b1fedea602b2d225',3,'["f19556d6439d458ca9eaf37448cc3726","d901b828f293472ab2880246e3f4d9dc"]');
INSERT INTO "events" VALUES('48b0afba1de1446c875db47c996b73dc','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.376220','194fa15a367248e0b1fedea602b2d225',4,'["d5727590c4db479c8bd911b902022e40","d0eb29e431544b8fa60acaa65acb64de"]');
INSERT INTO "events" VALUES('5f3593e2d6d34301b4f184d17c7189ac','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.397481','194fa15a367248e0b1fedea602b2d225',5,'["ee8c752f56d143308c443bf315459176","c22835134707403aa10d983bebe4c75e"]');
INSERT INTO "events" VALUES('65d660742c6c4b7f8e9b40b4ebfff016','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.594141','194fa15a367248e0b1fedea602b2d225',6,'["41f698f10ba04008b0e202a4f12ee991","c22835134707403aa10d983bebe4c75e","16e750f392807e8e152e99774814648a"]');
INSERT INTO "events" VALUES('36e7ed7242a44fdfbb73505a8dd15421','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.722352','194fa15a367248e0b1fedea602b2d225',7,'["c22835134707403aa10d983bebe4c75e","16e750f392807e8e152e99774814648a","41f698f10ba04008b0e202a4f12ee991"]');
INSERT INTO "events" VALUES('471ce96796d1457dbb2310c6ec9a95c5','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.903429','194fa15a367248e0b1fedea602b2d225',8,'["c22835134707403aa10d983bebe4c75e","16e750f392807e8e152e99774814648a","41f698f10ba04008b0e202a4f12ee991"]');
INSERT INTO "events" VALUES('9f7f5362359b42c8aab4ae636ab1602a','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.992430','194fa15a367248e0b1fedea602b2d225',9,'["c072365bd1dd487fa853bf4d399fbf6b","4fb1260214f5487fa446ec7b29930e6e"]');
INSERT INTO "events" VALUES('fc6621641b6b4337aca0b902181f68fb','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.007965','194fa15a367248e0b1fedea602b2d225',10,'["8ecf2b6a6dd1423597c7ebbcf56b269f","5dccc03afce24a559a0c3b918ca14222"]');
INSERT INTO "events" VALUES('f9835e7bfa7343118f87d83573609c1d','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.043110','194fa15a367248e0b1fedea602b2d225',11,'["8ecf2b6a6dd1423597c7ebbcf56b269f","0b5b6a2024944ad5b20edd2bb7a3f2a3","82aa0623963c9ebf35d7b502360b5d0e"]');
INSERT INTO "events" VALUES('44922316ec844719b95a96141ddaf72c','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.083311','194fa15a367248e0b1fedea602b2d225',12,'["8ecf2b6a6dd1423597c7ebbcf56b269f","0b5b6a2024944ad5b20edd2bb7a3f2a3","82aa0623963c9ebf35d7b502360b5d0e"]');
INSERT INTO "events" VALUES('6173f21969df45c78cd5e1200c774cc9','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.099499','194fa15a367248e0b1fedea602b2d225',13,'["8ecf2b6a6dd1423597c7ebbcf56b269f","0b5b6a2024944ad5b20edd2bb7a3f2a3","82aa0623963c9ebf35d7b502360b5d0e"]');
INSERT INTO "events" VALUES('c13d70a576504ab98063e49a1a14e64d','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.184960','194fa15a367248e0b1fedea602b2d225',14,'["5aed620912af43ea8803e4a83fdccf8f","cc7184effb3d40e684a4bb95c4e94a65"]');
INSERT INTO "events" VALUES('97563c3b75804351a6c1704e60f58239','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.199581','194fa15a367248e0b1fedea602b2d225',15,'["2958a6455d67438793f7f2fa81ac1fbe","7f1c5b8ab97b463f955ce62cf684806e"]');
INSERT INTO "events" VALUES('56db5f85910248e39e2bc03b7f88a994','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.382752','194fa15a367248e0b1fedea602b2d225',16,'["201e31c1fd3e4dc7a8107ebd3be88cde","b0c2b0b497c14a20930899f15679d4c1","cc7184effb3d40e684a4bb95c4e94a65","3635f6de96e94550b370e78151a6f823"]');
INSERT INTO "events" VALUES('f1470bff1e6644e6a329f4b66d0bb8c8','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.053436','194fa15a367248e0b1fedea602b2d225',17,'["9868f9fe2600474c9ed0f2b68ddd0915","cc7184effb3d40e684a4bb95c4e94a65","32c32630e80d47c9acd23d1a6e6b3548","201e31c1fd3e4dc7a8107ebd3be88cde","e445f4f39f184f8a89e3bcdc31ffe9fc"]');
INSERT INTO "events" VALUES('ae4597ed8b8d4236a086138ec672df54','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.061180','194fa15a367248e0b1fedea602b2d225',18,'["201e31c1fd3e4dc7a8107ebd3be88cde","cc7184effb3d40e684a4bb95c4e94a65"]');
INSERT INTO "events" VALUES('166a253ca71a43a0922f32182271a7b5','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.184148','194fa15a367248e0b1fedea602b2d225',19,'["cc7184effb3d40e684a4bb95c4e94a65","b4324b77e3374db1a7a2b65ac85a0132","55130f15f65f4c808c41df82be3d5330","4ddc1456c1d940e99e60b3cf7e863690","201e31c1fd3e4dc7a8107ebd3be88cde","e445f4f39f184f8a89e3bcdc31ffe9fc"]');
INSERT INTO "events" VALUES('8d21e7c66674409b9a33ef08e5b1e945','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.300678','194fa15a367248e0b1fedea602b2d225',20,'["2958a6455d67438793f7f2fa81ac1fbe","ea5b61956b6343348259dc6335297fe4","54b19bf6d2d242bfae944fdb5c2ef33d","ceb403a87278419eb54f1f032e60b731"]');
INSERT INTO "events" VALUES('57cca6049fa9422699862b225ddcb52f','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.374013','194fa15a367248e0b1fedea602b2d225',21,'["3b6f69d8a42e43209bbbde75f79d055d","0248d18a7494406ba535efeb784d4cfd","bd8a9721fb994b90adf4973c1f1bd3aa","83769ebd1d34d08a75ae7a682b4482f8","2958a6455d67438793f7f2fa81ac1fbe","4a1f39d533249b30346547db2767f90e","54b19bf6d2d242bfae944fdb5c2ef33d"]');
INSERT INTO "events" VALUES('ce8c3f5eb2cb4ca79ef094455fb6f134','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.380290','194fa15a367248e0b1fedea602b2d225',22,'["2958a6455d67438793f7f2fa81ac1fbe","54b19bf6d2d242bfae944fdb5c2ef33d"]');
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE grants (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	card_id VARCHAR NOT NULL, 
	node_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	base VARCHAR, 
	specs TEXT NOT NULL, 
	creation TEXT, 
	state VARCHAR NOT NULL, 
	CONSTRAINT pk_grants PRIMARY KEY (id), 
	CONSTRAINT fk_grants_card_id FOREIGN KEY(card_id) REFERENCES cards (id), 
	CONSTRAINT fk_grants_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_grants_task_id FOREIGN KEY(task_id) REFERENCES tasks (id)
);
CREATE TABLE jobs (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	item_id VARCHAR NOT NULL, 
	node_id VARCHAR NOT NULL, 
	attempt INTEGER NOT NULL, 
	basis VARCHAR NOT NULL, 
	choice_version VARCHAR, 
	state VARCHAR NOT NULL, 
	problem TEXT, 
	run INTEGER NOT NULL, 
	setbacks INTEGER NOT NULL, 
	remote_id VARCHAR, 
	overdue BOOLEAN NOT NULL, 
	cancel_wanted BOOLEAN NOT NULL, 
	sent_at DATETIME, 
	ended_at DATETIME, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_jobs_item_id FOREIGN KEY(item_id) REFERENCES quote_items (id), 
	CONSTRAINT fk_jobs_node_id FOREIGN KEY(node_id) REFERENCES nodes (id), 
	CONSTRAINT fk_jobs_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_jobs_item_id UNIQUE (item_id), 
	CONSTRAINT uq_jobs_node_id_attempt UNIQUE (node_id, attempt)
);
INSERT INTO "jobs" VALUES('41f698f10ba04008b0e202a4f12ee991','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.592675','d08a1cda4e02426fb5c1718361d732d4','c22835134707403aa10d983bebe4c75e',1,'dcdecf50bb230c030a5c1114245a0a29',NULL,'succeeded',NULL,1,0,NULL,0,0,'2027-01-02 10:04:12.720766','2027-01-02 10:04:12.893064');
INSERT INTO "jobs" VALUES('0b5b6a2024944ad5b20edd2bb7a3f2a3','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.042492','2e9b5f38b2e1422f8a2d0b7d47c21872','8ecf2b6a6dd1423597c7ebbcf56b269f',1,'52b4691800ca95403350b8ece5b51938',NULL,'running',NULL,1,0,'cgt-1',0,0,'2027-01-02 10:04:13.076679',NULL);
CREATE TABLE ledger_entries (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR, 
	call_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	micros BIGINT NOT NULL, 
	currency VARCHAR NOT NULL, 
	CONSTRAINT pk_ledger_entries PRIMARY KEY (id), 
	CONSTRAINT ck_ledger_entries_ck_ledger_entries_not_negative CHECK (micros >= 0), 
	CONSTRAINT fk_ledger_entries_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_ledger_entries_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_ledger_entries_call_id_kind UNIQUE (call_id, kind)
);
INSERT INTO "ledger_entries" VALUES('883d39ac61f6477592af91d4188a0793','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.591988',NULL,'41f698f10ba04008b0e202a4f12ee991','hold',44000,'USD');
INSERT INTO "ledger_entries" VALUES('553d87d83d014017acf52a390540f2e5','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.902885',NULL,'41f698f10ba04008b0e202a4f12ee991','settle',30050,'USD');
INSERT INTO "ledger_entries" VALUES('c53508f923fb4ab4b5b4c4b50df72feb','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.042266',NULL,'0b5b6a2024944ad5b20edd2bb7a3f2a3','hold',2484000,'CNY');
CREATE TABLE logins (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	digest VARCHAR NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (id), 
	CONSTRAINT fk_logins_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_logins_digest UNIQUE (digest)
);
CREATE TABLE messages (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	number INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	attaches BOOLEAN NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (id), 
	CONSTRAINT fk_messages_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_messages_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_messages_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_messages_conversation_id_number UNIQUE (conversation_id, number)
);
INSERT INTO "messages" VALUES('b0c2b0b497c14a20930899f15679d4c1','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.236199',1,'said',1,'{"kind":"said","text":"Make the mug","attachments":[{"short_id":"a1","message_id":"b0c2b0b497c14a20930899f15679d4c1","asset_id":"789fbcac8810476bb9fe6c35b53edabe","name":"brief.txt","kind":"text","gist":"鏄ヨ尪 楼99"}],"selection":{},"guides":[],"language":"en"}');
INSERT INTO "messages" VALUES('3635f6de96e94550b370e78151a6f823','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.375731',2,'checkpoint',0,'{"kind":"checkpoint","up_to":0,"task_id":"5aed620912af43ea8803e4a83fdccf8f","sections":{"Guides":"director (role): Story, shots, pace and continuity. Read for scripts, short dramas, storyboards and ad films.\necommerce-artist (role): Selling a real product truthfully. Read for listing images, sale posters and product films.\nmarketing-planner (role): Audience, message, channel and call to action. Read for campaigns, launches, slogans and copy.\nvisual-designer (role): Composition, colour, type and brand fit. Read for posters, covers, key visuals and critique.\nchannel-copy: Write or adapt copy for a channel: Xiaohongshu, WeChat, Instagram, email, listings, ads.\ncharacter-consistency: Keep a person or mascot recognisable. Read when one recurs across pictures or clips.\nimage-prompting: Write prompts for image and video models. Read before prompting or when a result missed.\nposter-hierarchy: Rank, trim and break a poster''s words and pick its composition. Read before laying one out.\nproduct-hero-image: Stage and light a real product without altering it. Read for main images and product scenes.\nscript-to-shots: Break a script into timed shots that a video model can make. Read for a shot list or storyboard.\nshort-video-hook: Design the first three seconds and their payoff. Read for Douyin, TikTok, Reels or Shorts.","Models":"gpt-image-2.6-flare: image; 1:1 3:4 4:5 9:16 16:9 4:3 2:3 3:2; quality low/medium/high; takes up to 16 references\ndoubao-seedance-2-0-mini-260615: video; 16:9 9:16 4:3 3:4 1:1; quality low/medium; 4 to 15 s a clip; takes up to 9 references, or instead a first_frame with an optional last_frame","Canvas":"n1 image \"主图\" (uploaded 16x12)\nn2 text \"Copy\" \"春茶 Spring tea\"\nn3 image \"Poster\" gallery poster 3:4 \"春茶\" (not made yet)\nn4 image \"Cup\" 1:1 prompt \"A cup\" (made 16x16)\nn5 image \"Mug\" 1:1 prompt \"A mug\" (not made yet) from n1 as reference (image 1)\nn6 video \"Clip\" 16:9 prompt \"Rain\" (not made yet)","Attachments":"a1 text “brief.txt”","Task":"None.","Brief":"None.","Plan":"None.","Scope left":"None.","Open card":"None."},"gist":[],"kept":{},"pictures":{}}');
INSERT INTO "messages" VALUES('32c32630e80d47c9acd23d1a6e6b3548','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:19.996416',3,'replied',0,'{"kind":"replied","text":"Here is its price.","calls":[{"id":"call_372084a893cb","name":"generate","arguments":"{\"ids\": [\"n5\"]}","result":"Not done yet: the user is asked to confirm it. You will be told their decision.","failed":false,"pictures":{},"keeps":null,"shown":null}],"native":"[{\"parts\":[{\"content\":\"Here is its price.\",\"id\":null,\"provider_name\":null,\"provider_details\":null,\"citations\":null,\"part_kind\":\"text\"},{\"tool_name\":\"generate\",\"args\":\"{\\\"ids\\\": [\\\"n5\\\"]}\",\"tool_call_id\":\"call_372084a893cb\",\"tool_kind\":null,\"ui_visibility\":null,\"id\":null,\"provider_name\":null,\"provider_details\":null,\"part_kind\":\"tool-call\"}],\"usage\":{\"input_tokens\":0,\"cache_write_tokens\":0,\"cache_write_1h_tokens\":0,\"cache_read_tokens\":0,\"output_tokens\":0,\"unmeasured_requests\":1,\"output_reasoning_tokens\":0,\"input_audio_tokens\":0,\"cache_audio_read_tokens\":0,\"output_audio_tokens\":0,\"audio_seconds\":0.0,\"details\":{},\"cost\":null},\"model_name\":\"m\",\"model_id\":null,\"timestamp\":\"2027-01-02T10:04:19.826617Z\",\"request_timestamp\":\"2027-01-02T10:04:19.798342Z\",\"duration\":\"PT0.029304S\",\"kind\":\"response\",\"provider_name\":\"chat.invalid\",\"provider_url\":\"http://chat.invalid/v1/\",\"pricing_provider\":null,\"canonical_system\":null,\"provider_details\":{\"timestamp\":\"1970-01-01T00:00:01Z\",\"finish_reason\":\"tool_calls\"},\"provider_response_id\":\"r\",\"finish_reason\":\"tool_call\",\"run_id\":null,\"conversation_id\":null,\"metadata\":null,\"workspace_ref\":null,\"history_digest\":null,\"failed_attempts\":null,\"state\":\"complete\"}]","reasoning_bytes":0,"cut_off":false,"saw":2,"goes_on":false,"looked":null}');
INSERT INTO "messages" VALUES('e445f4f39f184f8a89e3bcdc31ffe9fc','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.049768',4,'shown',0,'{"kind":"shown"}');
INSERT INTO "messages" VALUES('b4324b77e3374db1a7a2b65ac85a0132','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.170630',5,'shown',0,'{"kind":"shown"}');
INSERT INTO "messages" VALUES('4ddc1456c1d940e99e60b3cf7e863690','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.177217',6,'report',0,'{"kind":"report","card_id":"e445f4f39f184f8a89e3bcdc31ffe9fc","text":"The user approved the changes.  The user is shown a cost card for 1 item(s). Nothing is made until it is approved.","pictures":{},"wakes":false}');
INSERT INTO "messages" VALUES('ceb403a87278419eb54f1f032e60b731','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.286272',1,'said',0,'{"kind":"said","text":"Two pictures of my cup","attachments":[],"selection":{},"guides":[],"language":"en"}');
INSERT INTO "messages" VALUES('ea5b61956b6343348259dc6335297fe4','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.297901',2,'checkpoint',0,'{"kind":"checkpoint","up_to":0,"task_id":"7f1c5b8ab97b463f955ce62cf684806e","sections":{"Guides":"director (role): Story, shots, pace and continuity. Read for scripts, short dramas, storyboards and ad films.\necommerce-artist (role): Selling a real product truthfully. Read for listing images, sale posters and product films.\nmarketing-planner (role): Audience, message, channel and call to action. Read for campaigns, launches, slogans and copy.\nvisual-designer (role): Composition, colour, type and brand fit. Read for posters, covers, key visuals and critique.\nchannel-copy: Write or adapt copy for a channel: Xiaohongshu, WeChat, Instagram, email, listings, ads.\ncharacter-consistency: Keep a person or mascot recognisable. Read when one recurs across pictures or clips.\nimage-prompting: Write prompts for image and video models. Read before prompting or when a result missed.\nposter-hierarchy: Rank, trim and break a poster''s words and pick its composition. Read before laying one out.\nproduct-hero-image: Stage and light a real product without altering it. Read for main images and product scenes.\nscript-to-shots: Break a script into timed shots that a video model can make. Read for a shot list or storyboard.\nshort-video-hook: Design the first three seconds and their payoff. Read for Douyin, TikTok, Reels or Shorts.","Models":"gpt-image-2.6-flare: image; 1:1 3:4 4:5 9:16 16:9 4:3 2:3 3:2; quality low/medium/high; takes up to 16 references\ndoubao-seedance-2-0-mini-260615: video; 16:9 9:16 4:3 3:4 1:1; quality low/medium; 4 to 15 s a clip; takes up to 9 references, or instead a first_frame with an optional last_frame","Canvas":"n1 image \"主图\" (uploaded 16x12)\nn2 text \"Copy\" \"春茶 Spring tea\"\nn3 image \"Poster\" gallery poster 3:4 \"春茶\" (not made yet)\nn4 image \"Cup\" 1:1 prompt \"A cup\" (made 16x16)\nn5 image \"Mug\" 1:1 prompt \"A mug\" (not made yet) from n1 as reference (image 1)\nn6 video \"Clip\" 16:9 prompt \"Rain\" (not made yet)","Attachments":"None.","Task":"None.","Brief":"None.","Plan":"None.","Scope left":"None.","Open card":"None."},"gist":[],"kept":{},"pictures":{}}');
INSERT INTO "messages" VALUES('0248d18a7494406ba535efeb784d4cfd','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.338904',3,'replied',0,'{"kind":"replied","text":"Two ideas.","calls":[{"id":"call_d96fa460dc59","name":"propose","arguments":"{\"title\": \"Two scenes\", \"content\": \"A **warm** pair.\", \"nodes\": [{\"id\": \"dawn\", \"kind\": \"image\", \"title\": \"Dawn\", \"recipe\": {\"prompt\": \"A cup at Dawn\"}, \"generate\": true}, {\"id\": \"dusk\", \"kind\": \"image\", \"title\": \"Dusk\", \"recipe\": {\"prompt\": \"A cup at Dusk\"}, \"generate\": true}], \"step\": \"propose\", \"generate_step\": \"make\"}","result":"Shown to the user. You will be told their decision.","failed":false,"pictures":{},"keeps":null,"shown":null}],"native":"[{\"parts\":[{\"content\":\"Two ideas.\",\"id\":null,\"provider_name\":null,\"provider_details\":null,\"citations\":null,\"part_kind\":\"text\"},{\"tool_name\":\"propose\",\"args\":\"{\\\"title\\\": \\\"Two scenes\\\", \\\"content\\\": \\\"A **warm** pair.\\\", \\\"nodes\\\": [{\\\"id\\\": \\\"dawn\\\", \\\"kind\\\": \\\"image\\\", \\\"title\\\": \\\"Dawn\\\", \\\"recipe\\\": {\\\"prompt\\\": \\\"A cup at Dawn\\\"}, \\\"generate\\\": true}, {\\\"id\\\": \\\"dusk\\\", \\\"kind\\\": \\\"image\\\", \\\"title\\\": \\\"Dusk\\\", \\\"recipe\\\": {\\\"prompt\\\": \\\"A cup at Dusk\\\"}, \\\"generate\\\": true}], \\\"step\\\": \\\"propose\\\", \\\"generate_step\\\": \\\"make\\\"}\",\"tool_call_id\":\"call_d96fa460dc59\",\"tool_kind\":null,\"ui_visibility\":null,\"id\":null,\"provider_name\":null,\"provider_details\":null,\"part_kind\":\"tool-call\"}],\"usage\":{\"input_tokens\":0,\"cache_write_tokens\":0,\"cache_write_1h_tokens\":0,\"cache_read_tokens\":0,\"output_tokens\":0,\"unmeasured_requests\":1,\"output_reasoning_tokens\":0,\"input_audio_tokens\":0,\"cache_audio_read_tokens\":0,\"output_audio_tokens\":0,\"audio_seconds\":0.0,\"details\":{},\"cost\":null},\"model_name\":\"m\",\"model_id\":null,\"timestamp\":\"2027-01-02T10:04:20.323609Z\",\"request_timestamp\":\"2027-01-02T10:04:20.304080Z\",\"duration\":\"PT0.021903S\",\"kind\":\"response\",\"provider_name\":\"chat.invalid\",\"provider_url\":\"http://chat.invalid/v1/\",\"pricing_provider\":null,\"canonical_system\":null,\"provider_details\":{\"timestamp\":\"1970-01-01T00:00:01Z\",\"finish_reason\":\"tool_calls\"},\"provider_response_id\":\"r\",\"finish_reason\":\"tool_call\",\"run_id\":null,\"conversation_id\":null,\"metadata\":null,\"workspace_ref\":null,\"history_digest\":null,\"failed_attempts\":null,\"state\":\"complete\"}]","reasoning_bytes":0,"cut_off":false,"saw":2,"goes_on":false,"looked":null}');
INSERT INTO "messages" VALUES('bd8a9721fb994b90adf4973c1f1bd3aa','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.369698',4,'shown',0,'{"kind":"shown"}');
CREATE TABLE nodes (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	number INTEGER NOT NULL, 
	created_by VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	recipe TEXT NOT NULL, 
	frame TEXT NOT NULL, 
	take_id VARCHAR, 
	group_id VARCHAR NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	versions TEXT NOT NULL, 
	CONSTRAINT pk_nodes PRIMARY KEY (id), 
	CONSTRAINT fk_nodes_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_nodes_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_nodes_canvas_id_number UNIQUE (canvas_id, number)
);
INSERT INTO "nodes" VALUES('81364e72b98d472a852941f3b91e1c3e','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.333669',1,'d4b3f88496264823b047d1324c32480b','image','主图','','{"ratio":null,"duration":null,"quality":null,"model":null,"prompt":null,"layout":null,"prefer":null}','{"x":0.0,"y":0.0,"width":320.0,"height":240.0}','95ca1c30b8644933b5dafe48152e938c','',0,'{"deleted":"d4b3f88496264823b047d1324c32480b"}');
INSERT INTO "nodes" VALUES('d901b828f293472ab2880246e3f4d9dc','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.355606',2,'f19556d6439d458ca9eaf37448cc3726','text','Copy','春茶 Spring tea','{"ratio":null,"duration":null,"quality":null,"model":null,"prompt":null,"layout":null,"prefer":null}','{"x":0.0,"y":296.0,"width":320.0,"height":200.0}',NULL,'',0,'{"deleted":"f19556d6439d458ca9eaf37448cc3726"}');
INSERT INTO "nodes" VALUES('d5727590c4db479c8bd911b902022e40','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.375640',3,'d0eb29e431544b8fa60acaa65acb64de','image','Poster','','{"ratio":null,"duration":null,"quality":null,"model":null,"prompt":null,"layout":{"composition":"gallery","headline":"春茶","subline":"","price":"","offer":"","brand":"","date":"","note":""},"prefer":null}','{"x":0.0,"y":552.0,"width":320.0,"height":427.0}',NULL,'',0,'{"deleted":"d0eb29e431544b8fa60acaa65acb64de"}');
INSERT INTO "nodes" VALUES('c22835134707403aa10d983bebe4c75e','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.396875',4,'ee8c752f56d143308c443bf315459176','image','Cup','','{"ratio":null,"duration":null,"quality":null,"model":null,"prompt":"A cup","layout":null,"prefer":null}','{"x":0.0,"y":1035.0,"width":320.0,"height":320.0}','df3dd4ace18843dd80cfe5b67c8147ae','',0,'{"deleted":"ee8c752f56d143308c443bf315459176"}');
INSERT INTO "nodes" VALUES('c072365bd1dd487fa853bf4d399fbf6b','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.991198',5,'4fb1260214f5487fa446ec7b29930e6e','image','Mug','','{"ratio":null,"duration":null,"quality":null,"model":null,"prompt":"A mug","layout":null,"prefer":null}','{"x":460.0,"y":0.0,"width":320.0,"height":320.0}',NULL,'',0,'{"deleted":"4fb1260214f5487fa446ec7b29930e6e"}');
INSERT INTO "nodes" VALUES('8ecf2b6a6dd1423597c7ebbcf56b269f','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.007423',6,'5dccc03afce24a559a0c3b918ca14222','video','Clip','','{"ratio":null,"duration":null,"quality":null,"model":null,"prompt":"Rain","layout":null,"prefer":null}','{"x":0.0,"y":1411.0,"width":320.0,"height":180.0}',NULL,'',0,'{"deleted":"5dccc03afce24a559a0c3b918ca14222"}');
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
INSERT INTO "operation_outputs" VALUES('41f698f10ba04008b0e202a4f12ee991-1',1,'follow','null',NULL,NULL,1798884252646,1798884252934,'portable_json','greenlight',1798884252000);
CREATE TABLE plan_revisions (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	steps TEXT NOT NULL, 
	deliveries TEXT NOT NULL, 
	reason VARCHAR NOT NULL, 
	CONSTRAINT pk_plan_revisions PRIMARY KEY (id), 
	CONSTRAINT fk_plan_revisions_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_plan_revisions_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_plan_revisions_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_plan_revisions_task_id FOREIGN KEY(task_id) REFERENCES tasks (id), 
	CONSTRAINT uq_plan_revisions_task_id_number UNIQUE (task_id, number)
);
CREATE TABLE preferences (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	"values" TEXT NOT NULL, 
	CONSTRAINT pk_preferences PRIMARY KEY (id), 
	CONSTRAINT fk_preferences_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_preferences_owner_id UNIQUE (owner_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('F1D4E5902AD8B55F74C73698B7CB3AF6','poster',4,NULL,NULL,NULL,1,0,1.0,1798884251000,1798884251702,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('48B630B3033BCF7A83413666EEDCB6CE','openai-images',8,NULL,NULL,NULL,1,0,1.0,1798884251000,1798884251728,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('7297BD6C916D75BA529AB7A09564D7E8','seedance',3,NULL,NULL,NULL,1,0,1.0,1798884251000,1798884251746,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('AFF7732CD0153252D1861B6A549893B4','overdue',NULL,NULL,NULL,NULL,1,0,1.0,1798884251000,1798884251759,'greenlight',NULL,NULL,NULL,NULL);
CREATE TABLE quote_items (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	quote_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	node_id VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	request TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	CONSTRAINT pk_quote_items PRIMARY KEY (id), 
	CONSTRAINT fk_quote_items_node_id FOREIGN KEY(node_id) REFERENCES nodes (id), 
	CONSTRAINT fk_quote_items_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_quote_items_quote_id FOREIGN KEY(quote_id) REFERENCES quotes (id)
);
INSERT INTO "quote_items" VALUES('d08a1cda4e02426fb5c1718361d732d4','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:12.543191','16e750f392807e8e152e99774814648a',0,'c22835134707403aa10d983bebe4c75e','Cup','{"kind":"image","provider":"openai-images","model":"gpt-image-2.6-flare","address":"http://images.invalid/v1","prompt":"A cup","layout":null,"ratio":"1:1","size":[1024,1024],"quality":"medium","duration":null,"references":[],"price":{"micros":44000,"currency":"USD"},"tariff":{"currency":"USD","rates":{"text_in":5,"image_in":8,"image_out":30}}}',1);
INSERT INTO "quote_items" VALUES('2e9b5f38b2e1422f8a2d0b7d47c21872','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:13.024568','82aa0623963c9ebf35d7b502360b5d0e',0,'8ecf2b6a6dd1423597c7ebbcf56b269f','Clip','{"kind":"video","provider":"seedance","model":"doubao-seedance-2-0-mini-260615","address":"http://video.invalid/v1","prompt":"Rain","layout":null,"ratio":"16:9","size":[1280,720],"quality":"medium","duration":5,"references":[],"price":{"micros":2484000,"currency":"CNY"},"tariff":{"currency":"CNY","rates":{"token":23}}}',1);
INSERT INTO "quote_items" VALUES('557d9df888e5403780fc984cb9be4c9e','14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:20.165788','55130f15f65f4c808c41df82be3d5330',0,'c072365bd1dd487fa853bf4d399fbf6b','Mug','{"kind":"image","provider":"openai-images","model":"gpt-image-2.6-flare","address":"http://images.invalid/v1","prompt":"A mug","layout":null,"ratio":"1:1","size":[1024,1024],"quality":"medium","duration":null,"references":[{"role":"reference","asset_id":"1ed0240e70854e6eb86198030d9dd785","sha256":"0dd3f12281ca43c60459faa8f30581c64e2396d3983dfd8635e3fdf64a4f7dfd"}],"price":{"micros":56000,"currency":"USD"},"tariff":{"currency":"USD","rates":{"text_in":5,"image_in":8,"image_out":30}}}',1);
CREATE TABLE quotes (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	task_id VARCHAR, 
	paused BOOLEAN NOT NULL, 
	CONSTRAINT pk_quotes PRIMARY KEY (id), 
	CONSTRAINT fk_quotes_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_quotes_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "quotes" VALUES('16e750f392807e8e152e99774814648a','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.538393','2027-01-02 10:34:12.537482',NULL,0);
INSERT INTO "quotes" VALUES('82aa0623963c9ebf35d7b502360b5d0e','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.024413','2027-01-02 10:34:13.024003',NULL,0);
INSERT INTO "quotes" VALUES('55130f15f65f4c808c41df82be3d5330','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.165584','2027-01-02 10:34:20.165036','5aed620912af43ea8803e4a83fdccf8f',0);
CREATE TABLE runs (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	quote_id VARCHAR NOT NULL, 
	later TEXT NOT NULL, 
	obstacles TEXT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT fk_runs_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_runs_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_runs_quote_id FOREIGN KEY(quote_id) REFERENCES quotes (id), 
	CONSTRAINT uq_runs_quote_id UNIQUE (quote_id)
);
CREATE TABLE skills (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	title TEXT NOT NULL, 
	description VARCHAR NOT NULL, 
	summary TEXT NOT NULL, 
	files TEXT NOT NULL, 
	CONSTRAINT pk_skills PRIMARY KEY (id), 
	CONSTRAINT fk_skills_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_skills_owner_id_name UNIQUE (owner_id, name)
);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE takes (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	node_id VARCHAR NOT NULL, 
	asset_id VARCHAR NOT NULL, 
	job_id VARCHAR, 
	basis VARCHAR, 
	paid BOOLEAN NOT NULL, 
	CONSTRAINT pk_takes PRIMARY KEY (id), 
	CONSTRAINT fk_takes_asset_id FOREIGN KEY(asset_id) REFERENCES assets (id), 
	CONSTRAINT fk_takes_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_takes_node_id FOREIGN KEY(node_id) REFERENCES nodes (id), 
	CONSTRAINT fk_takes_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_takes_job_id UNIQUE (job_id)
);
INSERT INTO "takes" VALUES('95ca1c30b8644933b5dafe48152e938c','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.335277','81364e72b98d472a852941f3b91e1c3e','1ed0240e70854e6eb86198030d9dd785',NULL,NULL,0);
INSERT INTO "takes" VALUES('df3dd4ace18843dd80cfe5b67c8147ae','14f7e0439f764110b5518f91d81df77e','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:12.898640','c22835134707403aa10d983bebe4c75e','b2cb1a81771d418cbec05897fdc9306c','41f698f10ba04008b0e202a4f12ee991','dcdecf50bb230c030a5c1114245a0a29',1);
CREATE TABLE tasks (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	number INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	parent_id VARCHAR, 
	CONSTRAINT pk_tasks PRIMARY KEY (id), 
	CONSTRAINT fk_tasks_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_tasks_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_tasks_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_tasks_conversation_id_number UNIQUE (conversation_id, number)
);
INSERT INTO "tasks" VALUES('5aed620912af43ea8803e4a83fdccf8f','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.168653',1,'','active',NULL);
INSERT INTO "tasks" VALUES('7f1c5b8ab97b463f955ce62cf684806e','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.193556',1,'','active',NULL);
CREATE TABLE turns (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	fence INTEGER NOT NULL, 
	leased_until DATETIME, 
	halt TEXT, 
	steps INTEGER NOT NULL, 
	corrections INTEGER NOT NULL, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_turns_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_turns_conversation_id UNIQUE (conversation_id)
);
INSERT INTO "turns" VALUES('201e31c1fd3e4dc7a8107ebd3be88cde','14f7e0439f764110b5518f91d81df77e','cc7184effb3d40e684a4bb95c4e94a65','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:13.238241',4,NULL,NULL,0,0);
INSERT INTO "turns" VALUES('54b19bf6d2d242bfae944fdb5c2ef33d','14f7e0439f764110b5518f91d81df77e','2958a6455d67438793f7f2fa81ac1fbe','194fa15a367248e0b1fedea602b2d225','2027-01-02 10:04:20.287440',2,NULL,NULL,1,0);
CREATE TABLE users (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('14f7e0439f764110b5518f91d81df77e','2027-01-02 10:04:11.569689');
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('41f698f10ba04008b0e202a4f12ee991-1','{"namedArgs":{},"positionalArgs":["14f7e0439f764110b5518f91d81df77e","41f698f10ba04008b0e202a4f12ee991",1]}',1798884252000);
INSERT INTO "workflow_input" VALUES('0b5b6a2024944ad5b20edd2bb7a3f2a3-1','{"namedArgs":{},"positionalArgs":["14f7e0439f764110b5518f91d81df77e","0b5b6a2024944ad5b20edd2bb7a3f2a3",1]}',1798884253000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('41f698f10ba04008b0e202a4f12ee991-1','null',NULL,1798884252000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('41f698f10ba04008b0e202a4f12ee991-1','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798884252000,1798884252000,'1',NULL,NULL,NULL,1,'openai-images',NULL,NULL,NULL,1798884252000,NULL,0,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798884252000,'null',NULL,NULL,0,'greenlight','f20e77ef-fd62-4837-8a99-1864a375c9ff',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('0b5b6a2024944ad5b20edd2bb7a3f2a3-1','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798884253000,1798884253000,'1',NULL,NULL,NULL,1,'seedance',NULL,NULL,NULL,1798884253000,NULL,0,NULL,NULL,'9f226a36-2487-497e-86e8-50b24d757519',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'greenlight','78557899-b9f9-4e05-8d6c-fb772e6206d5',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_batches_canvas_id ON batches (canvas_id);
CREATE INDEX ix_conversations_canvas_id ON conversations (canvas_id);
CREATE INDEX ix_ledger_entries_canvas_id ON ledger_entries (canvas_id);
CREATE UNIQUE INDEX one_closing_a_hold ON ledger_entries (call_id) WHERE kind IN ('settle', 'release');
CREATE INDEX ix_nodes_canvas_id ON nodes (canvas_id);
CREATE INDEX ix_quotes_canvas_id ON quotes (canvas_id);
CREATE INDEX ix_chat_calls_canvas_id ON chat_calls (canvas_id);
CREATE INDEX ix_chat_calls_conversation_id ON chat_calls (conversation_id);
CREATE INDEX ix_edges_source_id ON edges (source_id);
CREATE INDEX ix_edges_target_id ON edges (target_id);
CREATE INDEX ix_messages_canvas_id ON messages (canvas_id);
CREATE INDEX ix_messages_conversation_id ON messages (conversation_id);
CREATE INDEX ix_quote_items_quote_id ON quote_items (quote_id);
CREATE INDEX ix_runs_canvas_id ON runs (canvas_id);
CREATE INDEX ix_takes_canvas_id ON takes (canvas_id);
CREATE INDEX ix_takes_node_id ON takes (node_id);
CREATE INDEX ix_tasks_canvas_id ON tasks (canvas_id);
CREATE INDEX ix_tasks_conversation_id ON tasks (conversation_id);
CREATE INDEX ix_turns_canvas_id ON turns (canvas_id);
CREATE INDEX ix_turns_conversation_id ON turns (conversation_id);
CREATE INDEX ix_brief_fields_canvas_id ON brief_fields (canvas_id);
CREATE INDEX ix_brief_fields_conversation_id ON brief_fields (conversation_id);
CREATE INDEX ix_cards_canvas_id ON cards (canvas_id);
CREATE INDEX ix_cards_conversation_id ON cards (conversation_id);
CREATE INDEX ix_cards_task_id ON cards (task_id);
CREATE UNIQUE INDEX one_open_card ON cards (conversation_id) WHERE state = 'open';
CREATE INDEX ix_jobs_canvas_id ON jobs (canvas_id);
CREATE INDEX ix_jobs_state ON jobs (state);
CREATE INDEX ix_plan_revisions_canvas_id ON plan_revisions (canvas_id);
CREATE INDEX ix_plan_revisions_conversation_id ON plan_revisions (conversation_id);
CREATE INDEX ix_grants_task_id ON grants (task_id);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
