BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('491fbbbb-8936-470a-beaa-10efd56159a5','1',1798889373000,1798889373000,'greenlight');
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
	has_sound BOOLEAN, generated BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_assets PRIMARY KEY (id), 
	CONSTRAINT fk_assets_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "assets" VALUES('dfe1bbf9bb4647289c23f6dc52d87209','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.863281','主图.png','image','image/png','0dd3f12281ca43c60459faa8f30581c64e2396d3983dfd8635e3fdf64a4f7dfd',120,16,12,NULL,NULL,0);
INSERT INTO "assets" VALUES('9bbecfc1f05c4800811a3098741de40d','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.984832','Cup.png','image','image/png','ee5e8fd40f333cf7288f0e9c4f2db815423d36ad3e8384d834e73742d13428b4',126,16,16,NULL,NULL,1);
INSERT INTO "assets" VALUES('97b0dacd64fa48d9bbf58c50492f4603','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.144410','brief.txt','text','text/plain','c3f165fbe66418aa90badc6f56f052981c140738bcbe389b46dc0c464887354f',11,NULL,NULL,NULL,NULL,0);
CREATE TABLE attempts (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	counter VARCHAR NOT NULL, 
	CONSTRAINT pk_attempts PRIMARY KEY (id)
);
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
INSERT INTO "batches" VALUES('9a1f80bd060b4935bd2cc8eb958a49c8','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.872519','809f8580407042462bc863a01bee6c23','[{"node_id":"234bdc5f0cc44de6b02de7d36d01df7f","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"9a1f80bd060b4935bd2cc8eb958a49c8"}}]',0);
INSERT INTO "batches" VALUES('bfd4748f80444efcb366b9ac887ab56b','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.877679','63b7e45e791cfdb80a843db65f5ad915','[{"node_id":"c3bf07f17a494fee87a09c13d887f23d","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"bfd4748f80444efcb366b9ac887ab56b"}}]',0);
INSERT INTO "batches" VALUES('cb20078b227c43d1936681a9d6d14cb5','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.882638','e846d81272b3bf88fe66ff6e156649e0','[{"node_id":"5f86d1ae7e444dfe899190f1602d69be","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"cb20078b227c43d1936681a9d6d14cb5"}}]',0);
INSERT INTO "batches" VALUES('491ec2e05e524dc49815353858c86bc6','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.886643','a064fc1f16e60e62ec003b1cf199fecc','[{"node_id":"dd59e259b25e40fbb2cd780661e24ca6","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"491ec2e05e524dc49815353858c86bc6"}}]',0);
INSERT INTO "batches" VALUES('32a09b7fd20843b7839280b128775261','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.018206','5eb172067722a71daad8f4763c523db6','[{"node_id":"9070ff6d94234f0294a8cc09bee3a98c","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"32a09b7fd20843b7839280b128775261"}}]',0);
INSERT INTO "batches" VALUES('9e232b9f4eb442fca0b213e076d07013','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.023131','ed3d1cdcf7a476a15bd7530ffa155da1','[{"node_id":"c3d3bafe3d9a4e86a58a061e69b501c1","fields":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":true},"versions":{},"replaced_by":{"deleted":"9e232b9f4eb442fca0b213e076d07013"}}]',0);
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
	was VARCHAR, node_id VARCHAR, 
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
INSERT INTO "canvases" VALUES('1fcada3536264dfab0b178625d14e7dc','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.850954','Make the mug',0);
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
INSERT INTO "cards" VALUES('e531e4ef0e5c41a1983f0fc43f2e1388','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.145206','a68755f5ff0a4c42b9bb796851706d56','open',NULL,'{"kind":"quote","later":[]}','{}','0e51a10f4ac841e9b81af29ecfb043e6',0);
INSERT INTO "cards" VALUES('2cab5c2165ec4f88837043a9d6c9d719','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.217008','302c764fdcc9474281cfaacf1b919128','open','propose','{"effects":[{"node_id":"a67c4cb9136067fe956cbd835dcb8f7f","action":"create","kind":"image","title":"Dawn","asset_id":null,"versions":{},"before":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"after":{"title":"Dawn","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"voice":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dawn","layout":null,"cut":null,"prefer":null},"inputs":[],"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"inputs":[],"inputs_before":[],"text_before":"","take_before":null,"take":null,"configured":true,"generate":true,"is_made":true,"ratio":"1:1","duration":null,"model":"gpt-image-2.6-flare","price":{"micros":44000,"currency":"USD"},"alternatives":[],"unsourced":[],"purpose":"","later":false,"leeway":[]},{"node_id":"31fd8acc0958c4879d8bb7624a0c3b5b","action":"create","kind":"image","title":"Dusk","asset_id":null,"versions":{},"before":{"title":null,"text":null,"recipe":null,"inputs":null,"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"after":{"title":"Dusk","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"voice":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dusk","layout":null,"cut":null,"prefer":null},"inputs":[],"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":null},"inputs":[],"inputs_before":[],"text_before":"","take_before":null,"take":null,"configured":true,"generate":true,"is_made":true,"ratio":"1:1","duration":null,"model":"gpt-image-2.6-flare","price":{"micros":44000,"currency":"USD"},"alternatives":[],"unsourced":[],"purpose":"","later":false,"leeway":[]}],"checks":[],"also_changed":[],"shots":[],"kind":"proposal","version":1,"title":"Two scenes","content":"A **warm** pair.","gaps":[],"keeps":[],"my_choices":[],"brief":[],"work":{"operations":[{"op":"create","node_id":"a67c4cb9136067fe956cbd835dcb8f7f","kind":"image","asset_id":null,"fields":{"title":"Dawn","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"voice":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dawn","layout":null,"cut":null,"prefer":null},"inputs":[],"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":null}},{"op":"create","node_id":"31fd8acc0958c4879d8bb7624a0c3b5b","kind":"image","asset_id":null,"fields":{"title":"Dusk","text":null,"recipe":{"ratio":null,"duration":null,"quality":null,"voice":null,"model":"gpt-image-2.6-flare","prompt":"A cup at Dusk","layout":null,"cut":null,"prefer":null},"inputs":[],"shot":null,"frame":null,"take_id":null,"group_id":null,"deleted":null}}],"generate":["a67c4cb9136067fe956cbd835dcb8f7f","31fd8acc0958c4879d8bb7624a0c3b5b"]},"later":[],"names":{"a67c4cb9136067fe956cbd835dcb8f7f":"dawn","31fd8acc0958c4879d8bb7624a0c3b5b":"dusk"},"generate_step":"make","difference":null}','{}',NULL,0);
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
INSERT INTO "chat_calls" VALUES('eb2537de6a34442aa531b92fe87d2500','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.131682','f5e7097ebbb943c4afb178a4056fe4a4','a68755f5ff0a4c42b9bb796851706d56','scripted',4962,11,0);
INSERT INTO "chat_calls" VALUES('fa7f442dabfa45ad9b6cedc9b2cc55d6','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.201888','9e2d012145e240b696622f011fd1733f','302c764fdcc9474281cfaacf1b919128','scripted',4955,111,0);
CREATE TABLE connections (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	service VARCHAR NOT NULL, 
	base_url VARCHAR NOT NULL, 
	sealed_key VARCHAR, 
	models TEXT NOT NULL, 
	CONSTRAINT pk_connections PRIMARY KEY (id)
);
INSERT INTO "connections" VALUES('compatible','2027-01-02 11:29:33.831563','compatible','http://chat.invalid/v1','gAAAAABrON-dD1ygpylWB9kL8gRbMicNfqtHEjPA3SxmVielsRjlDUUcqP9D-dZ4haexjO05perDsb-8gVx9yRHfXVN3lBdyNErGi078Ub3pSU3nxrzIcXE=','[{"kind":"chat","sizes":{},"qualities":{"medium":1.0},"seconds":null,"voices":[],"min_references":0,"max_references":0,"frames":0,"max_prompt_characters":10000,"vision":false,"window_tokens":128000,"options":{},"name":"scripted","provider":"chat","tariff":null,"priced_on":null,"source":""}]');
INSERT INTO "connections" VALUES('openai','2027-01-02 11:29:33.838472','openai','http://images.invalid/v1','gAAAAABrON-diiyHwY2RH9zku_Cb_CQkzH4r51YHXBmbeorlHJdspY9qw26MB7hvFbM18tw_Po-wBJFhsQVpP9BjIJi9WAsnSW79M-mDL7swVU6zA6z5vq0=','[{"kind":"image","sizes":{"1:1":[1024,1024],"3:4":[1056,1408],"4:5":[1024,1280],"9:16":[864,1536],"2:3":[1024,1536],"16:9":[1536,864],"4:3":[1408,1056],"3:2":[1536,1024]},"qualities":{"low":1.0,"medium":1.0,"high":1.0},"seconds":null,"voices":[],"min_references":0,"max_references":16,"frames":0,"max_prompt_characters":32000,"vision":false,"window_tokens":128000,"options":{},"name":"gpt-image-2.6-flare","provider":"openai-images","tariff":{"currency":"USD","rates":{"text_in":"5","image_in":"8","image_out":"30"}},"priced_on":"2027-01-02","source":{"en":"Assumed to be the same as for gpt-image-2.6-sunburst","zh":"假定与 gpt-image-2.6-sunburst 同价"}}]');
INSERT INTO "connections" VALUES('ark','2027-01-02 11:29:33.844481','ark','http://video.invalid/v1','gAAAAABrON-doIz9txPfUzBLJqoMIUFF_xWmaUpHYneQi9XEbhfjEtw_ACDyvrhb2X5ohC76JkferoFLnnGFKidIOY_GFkUy3-JywAPkM4SRN_isu901AtQ=','[{"kind":"video","sizes":{"16:9":[1280,720],"9:16":[720,1280],"4:3":[1112,834],"3:4":[834,1112],"1:1":[960,960]},"qualities":{"low":0.6667,"medium":1.0},"seconds":{"shortest":4,"longest":15,"step":1},"voices":[],"min_references":0,"max_references":9,"frames":2,"max_prompt_characters":10000,"vision":false,"window_tokens":128000,"options":{},"name":"doubao-seedance-2-0-mini-260615","provider":"seedance","tariff":{"currency":"CNY","rates":{"token":"23"}},"priced_on":"2027-01-02","source":{"en":"Third-party tables, late 2026","zh":"第三方价格表，2026 年末"}}]');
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
INSERT INTO "conversations" VALUES('f5e7097ebbb943c4afb178a4056fe4a4','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.071119','Make the mug','page');
INSERT INTO "conversations" VALUES('9e2d012145e240b696622f011fd1733f','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.081133','Two pictures of my cup','page');
CREATE TABLE copied_makings (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	take_id VARCHAR NOT NULL, 
	making TEXT NOT NULL, 
	CONSTRAINT pk_copied_makings PRIMARY KEY (id), 
	CONSTRAINT fk_copied_makings_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_copied_makings_take_id FOREIGN KEY(take_id) REFERENCES takes (id), 
	CONSTRAINT uq_copied_makings_take_id UNIQUE (take_id)
);
CREATE TABLE copied_overheads (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	overheads TEXT NOT NULL, 
	CONSTRAINT pk_copied_overheads PRIMARY KEY (id), 
	CONSTRAINT fk_copied_overheads_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_copied_overheads_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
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
INSERT INTO "edges" VALUES('1200cd2f1ca84ff080e3cee02444f9a2','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.017567','234bdc5f0cc44de6b02de7d36d01df7f','9070ff6d94234f0294a8cc09bee3a98c',0,1,'reference');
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
INSERT INTO "events" VALUES('f1368acda1ed4875bf22962b35bb8589','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.852611','1fcada3536264dfab0b178625d14e7dc',1,'[]');
INSERT INTO "events" VALUES('7bf3de31fd144e7a96d74b406c6b37a2','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.874072','1fcada3536264dfab0b178625d14e7dc',2,'["9a1f80bd060b4935bd2cc8eb958a49c8","234bdc5f0cc44de6b02de7d36d01df7f"]');
INSERT INTO "events" VALUES('db2d556ec11b42b88e1bd86bbfa93180','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.878138','1fcada3536264dfab0b178625d14e7dc',3,'["c3bf07f17a494fee87a09c13d887f23d","bfd4748f80444efcb366b9ac887ab56b"]');
INSERT INTO "events" VALUES('fed08e727e8a43c9b8a83d48e7bac0ae','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.882938','1fcada3536264dfab0b178625d14e7dc',4,'["5f86d1ae7e444dfe899190f1602d69be","cb20078b227c43d1936681a9d6d14cb5"]');
INSERT INTO "events" VALUES('d83da100b13c441eae971c6faad4522b','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.886915','1fcada3536264dfab0b178625d14e7dc',5,'["dd59e259b25e40fbb2cd780661e24ca6","491ec2e05e524dc49815353858c86bc6"]');
INSERT INTO "events" VALUES('911eee98a3224d178de95b2093da277f','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.916253','1fcada3536264dfab0b178625d14e7dc',6,'["dd59e259b25e40fbb2cd780661e24ca6","28b8b9c432a8116a10230f198a3606b5","ab9fc10c4fe24ef69c3ac59f53b5cc03"]');
INSERT INTO "events" VALUES('f8dcc836cff145fab384ed46fd6a0066','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.952987','1fcada3536264dfab0b178625d14e7dc',7,'["dd59e259b25e40fbb2cd780661e24ca6","28b8b9c432a8116a10230f198a3606b5","ab9fc10c4fe24ef69c3ac59f53b5cc03"]');
INSERT INTO "events" VALUES('fd3c721a1d20403eb73b0f8f0f6a0b3b','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.987948','1fcada3536264dfab0b178625d14e7dc',8,'["dd59e259b25e40fbb2cd780661e24ca6","28b8b9c432a8116a10230f198a3606b5","ab9fc10c4fe24ef69c3ac59f53b5cc03"]');
INSERT INTO "events" VALUES('9a84395ea47e4f599458f08d5897ac57','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.018597','1fcada3536264dfab0b178625d14e7dc',9,'["9070ff6d94234f0294a8cc09bee3a98c","32a09b7fd20843b7839280b128775261"]');
INSERT INTO "events" VALUES('1a950239975d46f3a5807ffe058b32b4','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.023438','1fcada3536264dfab0b178625d14e7dc',10,'["9e232b9f4eb442fca0b213e076d07013","c3d3bafe3d9a4e86a58a061e69b501c1"]');
INSERT INTO "events" VALUES('dfc04f8509d847ea904fbfd39a16c764','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.033123','1fcada3536264dfab0b178625d14e7dc',11,'["b4fdd90b63214ae7586237fcc670a09b","8300a7b5de9340eab74cde07c672bb5a","c3d3bafe3d9a4e86a58a061e69b501c1"]');
INSERT INTO "events" VALUES('5d0b4008e154485babd823c02cc82a9c','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.047489','1fcada3536264dfab0b178625d14e7dc',12,'["b4fdd90b63214ae7586237fcc670a09b","8300a7b5de9340eab74cde07c672bb5a","c3d3bafe3d9a4e86a58a061e69b501c1"]');
INSERT INTO "events" VALUES('41e3ad7b09444f1684831954ddaa23d4','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.051882','1fcada3536264dfab0b178625d14e7dc',13,'["b4fdd90b63214ae7586237fcc670a09b","8300a7b5de9340eab74cde07c672bb5a","c3d3bafe3d9a4e86a58a061e69b501c1"]');
INSERT INTO "events" VALUES('c763741f712a4c6dbdac2c9974e34583','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.077455','1fcada3536264dfab0b178625d14e7dc',14,'["f5e7097ebbb943c4afb178a4056fe4a4","a68755f5ff0a4c42b9bb796851706d56"]');
INSERT INTO "events" VALUES('247cc015b9e742cca0a4f79215f1d625','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.082284','1fcada3536264dfab0b178625d14e7dc',15,'["302c764fdcc9474281cfaacf1b919128","9e2d012145e240b696622f011fd1733f"]');
INSERT INTO "events" VALUES('190c1bc893b94078a07548e5d9bcdf68','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.177661','1fcada3536264dfab0b178625d14e7dc',16,'["997e2f5fad704eb9b72d5356102b2aae","f5e7097ebbb943c4afb178a4056fe4a4","6166d3ab095743099b3ac2d4e7dba8dd","5b0d6346826042cc874f1f496c2935d6"]');
INSERT INTO "events" VALUES('12d25f7dabaa40b5b9836680f71f24f3','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:35.147023','1fcada3536264dfab0b178625d14e7dc',17,'["f5e7097ebbb943c4afb178a4056fe4a4","997e2f5fad704eb9b72d5356102b2aae","0e51a10f4ac841e9b81af29ecfb043e6","e531e4ef0e5c41a1983f0fc43f2e1388","eb2537de6a34442aa531b92fe87d2500"]');
INSERT INTO "events" VALUES('3d33874908a647e487d40e720a731988','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:35.149866','1fcada3536264dfab0b178625d14e7dc',18,'["997e2f5fad704eb9b72d5356102b2aae","f5e7097ebbb943c4afb178a4056fe4a4"]');
INSERT INTO "events" VALUES('5075562aecef40cf96d5384b698ea53d','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:35.189929','1fcada3536264dfab0b178625d14e7dc',19,'["9e2d012145e240b696622f011fd1733f","898a05162bed4c778ab5f4e3a4f29240","06800eec9a324b139ce8a161e6529f8d","d271cb5c58014bc3bb68959bcd3542fc"]');
INSERT INTO "events" VALUES('ae79b014e43f450c87e93b6d4368a184','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:35.218367','1fcada3536264dfab0b178625d14e7dc',20,'["0521e53762634e6b8fe69eaaaa61a4d0","a67c4cb9136067fe956cbd835dcb8f7f","2cab5c2165ec4f88837043a9d6c9d719","9e2d012145e240b696622f011fd1733f","898a05162bed4c778ab5f4e3a4f29240","fa7f442dabfa45ad9b6cedc9b2cc55d6","31fd8acc0958c4879d8bb7624a0c3b5b"]');
INSERT INTO "events" VALUES('5019809105764e3892c29698dc780a6f','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:35.221078','1fcada3536264dfab0b178625d14e7dc',21,'["9e2d012145e240b696622f011fd1733f","898a05162bed4c778ab5f4e3a4f29240"]');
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
CREATE TABLE invitations (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	digest VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	made_by VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (id), 
	CONSTRAINT fk_invitations_made_by FOREIGN KEY(made_by) REFERENCES users (id), 
	CONSTRAINT uq_invitations_digest UNIQUE (digest)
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
	ended_at DATETIME, progress DOUBLE, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_jobs_item_id FOREIGN KEY(item_id) REFERENCES quote_items (id), 
	CONSTRAINT fk_jobs_node_id FOREIGN KEY(node_id) REFERENCES nodes (id), 
	CONSTRAINT fk_jobs_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_jobs_item_id UNIQUE (item_id), 
	CONSTRAINT uq_jobs_node_id_attempt UNIQUE (node_id, attempt)
);
INSERT INTO "jobs" VALUES('ab9fc10c4fe24ef69c3ac59f53b5cc03','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.915146','6409b2330f1c48c29d4f75100a25a7b4','dd59e259b25e40fbb2cd780661e24ca6',1,'dcdecf50bb230c030a5c1114245a0a29',NULL,'succeeded',NULL,1,0,NULL,0,0,'2027-01-02 11:29:33.950968','2027-01-02 11:29:33.983665',NULL);
INSERT INTO "jobs" VALUES('8300a7b5de9340eab74cde07c672bb5a','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.032628','33582efd159c4cc79ca58a1814e445b4','c3d3bafe3d9a4e86a58a061e69b501c1',1,'52b4691800ca95403350b8ece5b51938',NULL,'running',NULL,1,0,'cgt-1',0,0,'2027-01-02 11:29:34.046859',NULL,NULL);
CREATE TABLE "ledger_entries" (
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
	CONSTRAINT uq_ledger_entries_call_id_kind UNIQUE (call_id, kind), 
	CONSTRAINT ck_ledger_entries_ck_ledger_entries_not_negative CHECK (micros >= 0), 
	CONSTRAINT fk_ledger_entries_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "ledger_entries" VALUES('b14e8a1cb6e44aa091094db0f3daef67','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.914542',NULL,'ab9fc10c4fe24ef69c3ac59f53b5cc03','hold',44000,'USD');
INSERT INTO "ledger_entries" VALUES('660865393eba4d4eb4c83e99d565553a','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.987555',NULL,'ab9fc10c4fe24ef69c3ac59f53b5cc03','settle',30050,'USD');
INSERT INTO "ledger_entries" VALUES('b28edbd668fb4c50a0ca30b0c64cda5e','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.032461',NULL,'8300a7b5de9340eab74cde07c672bb5a','hold',2484000,'CNY');
CREATE TABLE leftovers (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	CONSTRAINT pk_leftovers PRIMARY KEY (id), 
	CONSTRAINT fk_leftovers_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
CREATE TABLE logins (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	digest VARCHAR NOT NULL, kind VARCHAR DEFAULT 'browser' NOT NULL, label VARCHAR DEFAULT '' NOT NULL, used_at DATETIME, 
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
INSERT INTO "messages" VALUES('6166d3ab095743099b3ac2d4e7dba8dd','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.154496',1,'said',1,'{"kind":"said","text":"Make the mug","attachments":[{"short_id":"a1","message_id":"6166d3ab095743099b3ac2d4e7dba8dd","asset_id":"97b0dacd64fa48d9bbf58c50492f4603","name":"brief.txt","kind":"text","gist":"春茶 ¥99"}],"selection":{},"guides":[],"language":"en"}');
INSERT INTO "messages" VALUES('5b0d6346826042cc874f1f496c2935d6','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.176914',2,'checkpoint',0,'{"kind":"checkpoint","up_to":0,"task_id":"a68755f5ff0a4c42b9bb796851706d56","sections":{"Guides":"director (role): Story, shots, pace and continuity. Read for scripts, short dramas, storyboards and ad films.\necommerce-artist (role): Selling a real product truthfully. Read for listing images, sale posters and product films.\nmarketing-planner (role): Audience, message, channel and call to action. Read for campaigns, launches, slogans and copy.\nvisual-designer (role): Composition, colour, type and brand fit. Read for posters, covers, key visuals and critique.\nchannel-copy: Write or adapt copy for a channel: Xiaohongshu, WeChat, Instagram, email, listings, ads.\ncharacter-consistency: Keep a person or mascot recognisable. Read when one recurs across pictures or clips.\nimage-prompting: Write prompts for image and video models. Read before prompting or when a result missed.\nposter-hierarchy: Rank, trim and break a poster''s words and pick its composition. Read before laying one out.\nproduct-hero-image: Stage and light a real product without altering it. Read for main images and product scenes.\nscript-to-shots: Break a script into timed shots that a video model can make. Read for a shot list or storyboard.\nshort-video-hook: Design the first three seconds and their payoff. Read for Douyin, TikTok, Reels or Shorts.","Models":"gpt-image-2.6-flare: image; 1:1 3:4 4:5 9:16 2:3 16:9 4:3 3:2; quality low/medium/high; 0–16 references\ndoubao-seedance-2-0-mini-260615: video; 16:9 9:16 4:3 3:4 1:1; quality low/medium; 4–15 s a clip; 0–9 references, or instead a first_frame with an optional last_frame","Canvas":"n1 image \"主图\" (uploaded 16x12)\nn2 text \"Copy\" \"春茶 Spring tea\"\nn3 image \"Poster\" gallery poster 3:4 \"春茶\" (not made yet)\nn4 image \"Cup\" 1:1 prompt \"A cup\" (made 16x16)\nn5 image \"Mug\" 1:1 prompt \"A mug\" (not made yet) from n1 as reference (image 1)\nn6 video \"Clip\" 16:9 prompt \"Rain\" (not made yet)","Attachments":"a1 text “brief.txt”","Task":"None.","Brief":"None.","Plan":"None.","Last proposal":"None.","Scope left":"None.","Open card":"None."},"gist":[],"kept":{},"pictures":{}}');
INSERT INTO "messages" VALUES('eb2537de6a34442aa531b92fe87d2500','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.133438',3,'replied',0,'{"kind":"replied","text":"Here is its price.","calls":[{"id":"call_69ee35c20929","name":"generate","arguments":"{\"ids\": [\"n5\"]}","result":"The user is shown a cost card for 1 item(s). Nothing is made until it is approved.","failed":false,"pictures":{},"keeps":null,"shown":null}],"native":"[{\"parts\":[{\"content\":\"Here is its price.\",\"id\":null,\"provider_name\":null,\"provider_details\":null,\"citations\":null,\"part_kind\":\"text\"},{\"tool_name\":\"generate\",\"args\":\"{\\\"ids\\\": [\\\"n5\\\"]}\",\"tool_call_id\":\"call_69ee35c20929\",\"tool_kind\":null,\"ui_visibility\":null,\"id\":null,\"provider_name\":null,\"provider_details\":null,\"part_kind\":\"tool-call\"}],\"usage\":{\"input_tokens\":0,\"cache_write_tokens\":0,\"cache_write_1h_tokens\":0,\"cache_read_tokens\":0,\"output_tokens\":0,\"unmeasured_requests\":1,\"output_reasoning_tokens\":0,\"input_audio_tokens\":0,\"cache_audio_read_tokens\":0,\"output_audio_tokens\":0,\"audio_seconds\":0.0,\"details\":{},\"cost\":null},\"model_name\":\"m\",\"model_id\":null,\"timestamp\":\"2027-01-02T11:29:35.083744Z\",\"request_timestamp\":\"2027-01-02T11:29:35.071384Z\",\"duration\":\"PT0.013739S\",\"kind\":\"response\",\"provider_name\":\"compatible\",\"provider_url\":\"http://chat.invalid/v1/\",\"pricing_provider\":null,\"canonical_system\":null,\"provider_details\":{\"system_fingerprint\":\"\",\"timestamp\":\"1970-01-01T00:00:01Z\",\"finish_reason\":\"tool_calls\"},\"provider_response_id\":\"r\",\"finish_reason\":\"tool_call\",\"run_id\":null,\"conversation_id\":null,\"metadata\":{\"author\":\"7af62e5e6657\"},\"workspace_ref\":null,\"history_digest\":null,\"failed_attempts\":null,\"state\":\"complete\"}]","reasoning_bytes":0,"cut_off":false,"saw":2,"goes_on":false,"looked":null}');
INSERT INTO "messages" VALUES('e531e4ef0e5c41a1983f0fc43f2e1388','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.145721',4,'shown',0,'{"kind":"shown"}');
INSERT INTO "messages" VALUES('06800eec9a324b139ce8a161e6529f8d','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.183429',1,'said',0,'{"kind":"said","text":"Two pictures of my cup","attachments":[],"selection":{},"guides":[],"language":"en"}');
INSERT INTO "messages" VALUES('d271cb5c58014bc3bb68959bcd3542fc','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.189325',2,'checkpoint',0,'{"kind":"checkpoint","up_to":0,"task_id":"302c764fdcc9474281cfaacf1b919128","sections":{"Guides":"director (role): Story, shots, pace and continuity. Read for scripts, short dramas, storyboards and ad films.\necommerce-artist (role): Selling a real product truthfully. Read for listing images, sale posters and product films.\nmarketing-planner (role): Audience, message, channel and call to action. Read for campaigns, launches, slogans and copy.\nvisual-designer (role): Composition, colour, type and brand fit. Read for posters, covers, key visuals and critique.\nchannel-copy: Write or adapt copy for a channel: Xiaohongshu, WeChat, Instagram, email, listings, ads.\ncharacter-consistency: Keep a person or mascot recognisable. Read when one recurs across pictures or clips.\nimage-prompting: Write prompts for image and video models. Read before prompting or when a result missed.\nposter-hierarchy: Rank, trim and break a poster''s words and pick its composition. Read before laying one out.\nproduct-hero-image: Stage and light a real product without altering it. Read for main images and product scenes.\nscript-to-shots: Break a script into timed shots that a video model can make. Read for a shot list or storyboard.\nshort-video-hook: Design the first three seconds and their payoff. Read for Douyin, TikTok, Reels or Shorts.","Models":"gpt-image-2.6-flare: image; 1:1 3:4 4:5 9:16 2:3 16:9 4:3 3:2; quality low/medium/high; 0–16 references\ndoubao-seedance-2-0-mini-260615: video; 16:9 9:16 4:3 3:4 1:1; quality low/medium; 4–15 s a clip; 0–9 references, or instead a first_frame with an optional last_frame","Canvas":"n1 image \"主图\" (uploaded 16x12)\nn2 text \"Copy\" \"春茶 Spring tea\"\nn3 image \"Poster\" gallery poster 3:4 \"春茶\" (not made yet)\nn4 image \"Cup\" 1:1 prompt \"A cup\" (made 16x16)\nn5 image \"Mug\" 1:1 prompt \"A mug\" (not made yet) from n1 as reference (image 1)\nn6 video \"Clip\" 16:9 prompt \"Rain\" (not made yet)","Attachments":"None.","Task":"None.","Brief":"None.","Plan":"None.","Last proposal":"None.","Scope left":"None.","Open card":"None."},"gist":[],"kept":{},"pictures":{}}');
INSERT INTO "messages" VALUES('fa7f442dabfa45ad9b6cedc9b2cc55d6','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.203038',3,'replied',0,'{"kind":"replied","text":"Two ideas.","calls":[{"id":"call_2792c7e06a22","name":"propose","arguments":"{\"title\": \"Two scenes\", \"content\": \"A **warm** pair.\", \"nodes\": [{\"id\": \"dawn\", \"kind\": \"image\", \"title\": \"Dawn\", \"recipe\": {\"prompt\": \"A cup at Dawn\"}, \"generate\": true}, {\"id\": \"dusk\", \"kind\": \"image\", \"title\": \"Dusk\", \"recipe\": {\"prompt\": \"A cup at Dusk\"}, \"generate\": true}], \"step\": \"propose\", \"generate_step\": \"make\"}","result":"Shown to the user. You will be told their decision.","failed":false,"pictures":{},"keeps":null,"shown":null}],"native":"[{\"parts\":[{\"content\":\"Two ideas.\",\"id\":null,\"provider_name\":null,\"provider_details\":null,\"citations\":null,\"part_kind\":\"text\"},{\"tool_name\":\"propose\",\"args\":\"{\\\"title\\\": \\\"Two scenes\\\", \\\"content\\\": \\\"A **warm** pair.\\\", \\\"nodes\\\": [{\\\"id\\\": \\\"dawn\\\", \\\"kind\\\": \\\"image\\\", \\\"title\\\": \\\"Dawn\\\", \\\"recipe\\\": {\\\"prompt\\\": \\\"A cup at Dawn\\\"}, \\\"generate\\\": true}, {\\\"id\\\": \\\"dusk\\\", \\\"kind\\\": \\\"image\\\", \\\"title\\\": \\\"Dusk\\\", \\\"recipe\\\": {\\\"prompt\\\": \\\"A cup at Dusk\\\"}, \\\"generate\\\": true}], \\\"step\\\": \\\"propose\\\", \\\"generate_step\\\": \\\"make\\\"}\",\"tool_call_id\":\"call_2792c7e06a22\",\"tool_kind\":null,\"ui_visibility\":null,\"id\":null,\"provider_name\":null,\"provider_details\":null,\"part_kind\":\"tool-call\"}],\"usage\":{\"input_tokens\":0,\"cache_write_tokens\":0,\"cache_write_1h_tokens\":0,\"cache_read_tokens\":0,\"output_tokens\":0,\"unmeasured_requests\":1,\"output_reasoning_tokens\":0,\"input_audio_tokens\":0,\"cache_audio_read_tokens\":0,\"output_audio_tokens\":0,\"audio_seconds\":0.0,\"details\":{},\"cost\":null},\"model_name\":\"m\",\"model_id\":null,\"timestamp\":\"2027-01-02T11:29:35.199320Z\",\"request_timestamp\":\"2027-01-02T11:29:35.191497Z\",\"duration\":\"PT0.008714S\",\"kind\":\"response\",\"provider_name\":\"compatible\",\"provider_url\":\"http://chat.invalid/v1/\",\"pricing_provider\":null,\"canonical_system\":null,\"provider_details\":{\"system_fingerprint\":\"\",\"timestamp\":\"1970-01-01T00:00:01Z\",\"finish_reason\":\"tool_calls\"},\"provider_response_id\":\"r\",\"finish_reason\":\"tool_call\",\"run_id\":null,\"conversation_id\":null,\"metadata\":{\"author\":\"7af62e5e6657\"},\"workspace_ref\":null,\"history_digest\":null,\"failed_attempts\":null,\"state\":\"complete\"}]","reasoning_bytes":0,"cut_off":false,"saw":2,"goes_on":false,"looked":null}');
INSERT INTO "messages" VALUES('2cab5c2165ec4f88837043a9d6c9d719','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.217482',4,'shown',0,'{"kind":"shown"}');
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
	versions TEXT NOT NULL, shot TEXT DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_nodes PRIMARY KEY (id), 
	CONSTRAINT fk_nodes_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_nodes_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_nodes_canvas_id_number UNIQUE (canvas_id, number)
);
INSERT INTO "nodes" VALUES('234bdc5f0cc44de6b02de7d36d01df7f','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.872960',1,'9a1f80bd060b4935bd2cc8eb958a49c8','image','主图','','{"ratio":null,"duration":null,"quality":null,"voice":null,"model":null,"prompt":null,"layout":null,"cut":null,"prefer":null}','{"x":0.0,"y":0.0,"width":320.0,"height":240.0}','2ea4986b58c742b3898c8c838fcf51a0','',0,'{"deleted":"9a1f80bd060b4935bd2cc8eb958a49c8"}','{"number":0,"script":"","lines":[],"dialogue":"","seconds":null}');
INSERT INTO "nodes" VALUES('c3bf07f17a494fee87a09c13d887f23d','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.877770',2,'bfd4748f80444efcb366b9ac887ab56b','text','Copy','春茶 Spring tea','{"ratio":null,"duration":null,"quality":null,"voice":null,"model":null,"prompt":null,"layout":null,"cut":null,"prefer":null}','{"x":0.0,"y":296.0,"width":320.0,"height":200.0}',NULL,'',0,'{"deleted":"bfd4748f80444efcb366b9ac887ab56b"}','{"number":0,"script":"","lines":[],"dialogue":"","seconds":null}');
INSERT INTO "nodes" VALUES('5f86d1ae7e444dfe899190f1602d69be','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.881473',3,'cb20078b227c43d1936681a9d6d14cb5','image','Poster','','{"ratio":null,"duration":null,"quality":null,"voice":null,"model":null,"prompt":null,"layout":{"composition":"gallery","headline":"春茶","subline":"","price":"","offer":"","brand":"","date":"","note":"","style":null,"pixels":null},"cut":null,"prefer":null}','{"x":0.0,"y":552.0,"width":320.0,"height":427.0}',NULL,'',0,'{"deleted":"cb20078b227c43d1936681a9d6d14cb5"}','{"number":0,"script":"","lines":[],"dialogue":"","seconds":null}');
INSERT INTO "nodes" VALUES('dd59e259b25e40fbb2cd780661e24ca6','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.886230',4,'491ec2e05e524dc49815353858c86bc6','image','Cup','','{"ratio":null,"duration":null,"quality":null,"voice":null,"model":null,"prompt":"A cup","layout":null,"cut":null,"prefer":null}','{"x":0.0,"y":1035.0,"width":320.0,"height":320.0}','12efca2ac8a54e6287f513219d7a91bf','',0,'{"deleted":"491ec2e05e524dc49815353858c86bc6"}','{"number":0,"script":"","lines":[],"dialogue":"","seconds":null}');
INSERT INTO "nodes" VALUES('9070ff6d94234f0294a8cc09bee3a98c','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.017008',5,'32a09b7fd20843b7839280b128775261','image','Mug','','{"ratio":null,"duration":null,"quality":null,"voice":null,"model":null,"prompt":"A mug","layout":null,"cut":null,"prefer":null}','{"x":460.0,"y":0.0,"width":320.0,"height":320.0}',NULL,'',0,'{"deleted":"32a09b7fd20843b7839280b128775261"}','{"number":0,"script":"","lines":[],"dialogue":"","seconds":null}');
INSERT INTO "nodes" VALUES('c3d3bafe3d9a4e86a58a061e69b501c1','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.022690',6,'9e232b9f4eb442fca0b213e076d07013','video','Clip','','{"ratio":null,"duration":null,"quality":null,"voice":null,"model":null,"prompt":"Rain","layout":null,"cut":null,"prefer":null}','{"x":0.0,"y":1411.0,"width":320.0,"height":180.0}',NULL,'',0,'{"deleted":"9e232b9f4eb442fca0b213e076d07013"}','{"number":0,"script":"","lines":[],"dialogue":"","seconds":null}');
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
INSERT INTO "operation_outputs" VALUES('ab9fc10c4fe24ef69c3ac59f53b5cc03-1',1,'follow','null',NULL,NULL,1798889373933,1798889373989,'portable_json','greenlight',1798889373000);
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
	"values" TEXT NOT NULL, chat_model VARCHAR, 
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
INSERT INTO "queues" VALUES('F1E1B2F399DD4C0F0FBD0B93DFC47C4B','comfyui',2,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373714,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('97F0CA2CC777AB6721598F9A77710B76','cut',1,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373718,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('4B504EB0C460609F1907FCFC8B8C4946','dashscope-images',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373719,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('B580F7F124A5C969B0A91AAC49128BF6','dashscope-speech',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373721,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('83257BCC51F3DB3986E1102EA03C5955','gemini-images',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373722,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('8EF829FC4A40930324CD95FAB9D788F8','gemini-speech',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373723,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('C3DEE35E2D41B30E681CE93D8CD0B66D','gemini-video',3,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373724,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('B064D8061AD90A431E1EB72317364549','new-api-videos',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373725,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('4998123567FDA9B5FA4698FB8262FC19','openai-images',8,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373726,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('B4EFC1E2D173039F039F8598C09E8AAF','openai-speech',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373727,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('1464B2B9C74EDA8A007999CC045AF98E','openai-videos',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373728,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('F2D67AE911CF08BD250228CC8723D47E','poster',4,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373729,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('E8CC15DAE8B2442BD0DBBC3AFB558AE0','seedance',3,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373729,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('BB56DB56D1E7EA155CCAE363F39A01DF','seedream',8,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373731,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('BCA850AA0C71B700764851454821E137','wan',3,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373732,'greenlight',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('0087FBD88D04BE19DCFD5F361F533CEA','overdue',NULL,NULL,NULL,NULL,1,0,1.0,1798889373000,1798889373732,'greenlight',NULL,NULL,NULL,NULL);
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
INSERT INTO "quote_items" VALUES('6409b2330f1c48c29d4f75100a25a7b4','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.907363','28b8b9c432a8116a10230f198a3606b5',0,'dd59e259b25e40fbb2cd780661e24ca6','Cup','{"kind":"image","provider":"openai-images","model":"gpt-image-2.6-flare","connection":"openai","address":"http://images.invalid/v1","options":{},"prompt":"A cup","facts":[],"layout":null,"timeline":null,"ratio":"1:1","size":[1024,1024],"quality":"medium","duration":null,"voice":null,"references":[],"unsent_pictures":null,"price":{"micros":44000,"currency":"USD"},"tariff":{"currency":"USD","rates":{"image_in":"8","image_out":"30","text_in":"5"}}}',1);
INSERT INTO "quote_items" VALUES('33582efd159c4cc79ca58a1814e445b4','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:34.030274','b4fdd90b63214ae7586237fcc670a09b',0,'c3d3bafe3d9a4e86a58a061e69b501c1','Clip','{"kind":"video","provider":"seedance","model":"doubao-seedance-2-0-mini-260615","connection":"ark","address":"http://video.invalid/v1","options":{},"prompt":"Rain","facts":[],"layout":null,"timeline":null,"ratio":"16:9","size":[1280,720],"quality":"medium","duration":5,"voice":null,"references":[],"unsent_pictures":null,"price":{"micros":2484000,"currency":"CNY"},"tariff":{"currency":"CNY","rates":{"token":"23"}}}',1);
INSERT INTO "quote_items" VALUES('9426c1a30b2d4c6e80ceed240f852f59','8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:35.144155','0e51a10f4ac841e9b81af29ecfb043e6',0,'9070ff6d94234f0294a8cc09bee3a98c','Mug','{"kind":"image","provider":"openai-images","model":"gpt-image-2.6-flare","connection":"openai","address":"http://images.invalid/v1","options":{},"prompt":"A mug","facts":[],"layout":null,"timeline":null,"ratio":"1:1","size":[1024,1024],"quality":"medium","duration":null,"voice":null,"references":[{"role":"reference","asset_id":"dfe1bbf9bb4647289c23f6dc52d87209","sha256":"0dd3f12281ca43c60459faa8f30581c64e2396d3983dfd8635e3fdf64a4f7dfd"}],"unsent_pictures":null,"price":{"micros":56000,"currency":"USD"},"tariff":{"currency":"USD","rates":{"image_in":"8","image_out":"30","text_in":"5"}}}',1);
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
INSERT INTO "quotes" VALUES('28b8b9c432a8116a10230f198a3606b5','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.906830','2027-01-02 11:59:33.905891',NULL,0);
INSERT INTO "quotes" VALUES('b4fdd90b63214ae7586237fcc670a09b','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.030126','2027-01-02 11:59:34.029774',NULL,0);
INSERT INTO "quotes" VALUES('0e51a10f4ac841e9b81af29ecfb043e6','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.144005','2027-01-02 11:59:35.143596','a68755f5ff0a4c42b9bb796851706d56',0);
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
	paid BOOLEAN NOT NULL, findings TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_takes PRIMARY KEY (id), 
	CONSTRAINT fk_takes_asset_id FOREIGN KEY(asset_id) REFERENCES assets (id), 
	CONSTRAINT fk_takes_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_takes_node_id FOREIGN KEY(node_id) REFERENCES nodes (id), 
	CONSTRAINT fk_takes_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_takes_job_id UNIQUE (job_id)
);
INSERT INTO "takes" VALUES('2ea4986b58c742b3898c8c838fcf51a0','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.873469','234bdc5f0cc44de6b02de7d36d01df7f','dfe1bbf9bb4647289c23f6dc52d87209',NULL,NULL,0,'[]');
INSERT INTO "takes" VALUES('12efca2ac8a54e6287f513219d7a91bf','8abb3d774e6746f491b6e9cb42861276','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:33.985893','dd59e259b25e40fbb2cd780661e24ca6','9bbecfc1f05c4800811a3098741de40d','ab9fc10c4fe24ef69c3ac59f53b5cc03','dcdecf50bb230c030a5c1114245a0a29',1,'[{"en":"It is 16×16, smaller than the 1024×1024 ordered.","zh":"尺寸是 16×16，小于要求的 1024×1024。"}]');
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
INSERT INTO "tasks" VALUES('a68755f5ff0a4c42b9bb796851706d56','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.071846',1,'','active',NULL);
INSERT INTO "tasks" VALUES('302c764fdcc9474281cfaacf1b919128','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.081372',1,'','active',NULL);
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
	corrections INTEGER NOT NULL, holder VARCHAR DEFAULT 'local' NOT NULL, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_canvas_id FOREIGN KEY(canvas_id) REFERENCES canvases (id), 
	CONSTRAINT fk_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT fk_turns_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_turns_conversation_id UNIQUE (conversation_id)
);
INSERT INTO "turns" VALUES('997e2f5fad704eb9b72d5356102b2aae','8abb3d774e6746f491b6e9cb42861276','f5e7097ebbb943c4afb178a4056fe4a4','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:34.156323',2,NULL,NULL,1,0,'local');
INSERT INTO "turns" VALUES('898a05162bed4c778ab5f4e3a4f29240','8abb3d774e6746f491b6e9cb42861276','9e2d012145e240b696622f011fd1733f','1fcada3536264dfab0b178625d14e7dc','2027-01-02 11:29:35.184525',2,NULL,NULL,1,0,'local');
CREATE TABLE users (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, name VARCHAR, handle VARCHAR, password_hash VARCHAR, rank VARCHAR DEFAULT 'member' NOT NULL, active BOOLEAN DEFAULT '1' NOT NULL, allowances TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('8abb3d774e6746f491b6e9cb42861276','2027-01-02 11:29:33.777919',NULL,NULL,NULL,'owner',1,'[]');
CREATE TABLE vault_marks (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_vault_marks PRIMARY KEY (id)
);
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
INSERT INTO "workflow_input" VALUES('ab9fc10c4fe24ef69c3ac59f53b5cc03-1','{"namedArgs":{},"positionalArgs":["8abb3d774e6746f491b6e9cb42861276","ab9fc10c4fe24ef69c3ac59f53b5cc03",1,"openai-images"]}',1798889373000);
INSERT INTO "workflow_input" VALUES('8300a7b5de9340eab74cde07c672bb5a-1','{"namedArgs":{},"positionalArgs":["8abb3d774e6746f491b6e9cb42861276","8300a7b5de9340eab74cde07c672bb5a",1,"seedance"]}',1798889374000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('ab9fc10c4fe24ef69c3ac59f53b5cc03-1','null',NULL,1798889373000);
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
INSERT INTO "workflow_status" VALUES('ab9fc10c4fe24ef69c3ac59f53b5cc03-1','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798889373000,1798889373000,'1',NULL,NULL,NULL,1,'openai-images',NULL,NULL,NULL,1798889373000,NULL,0,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798889373000,'null',NULL,NULL,0,'greenlight','68f132aa-c431-4612-a431-282c3693692f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('8300a7b5de9340eab74cde07c672bb5a-1','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798889374000,1798889374000,'1',NULL,NULL,NULL,1,'seedance',NULL,NULL,NULL,1798889374000,NULL,0,NULL,NULL,'df748946-585f-453d-8a96-f186ee0bc135',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'greenlight','c3547d0d-28fa-4376-8c39-91159b4c205f',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_batches_canvas_id ON batches (canvas_id);
CREATE INDEX ix_conversations_canvas_id ON conversations (canvas_id);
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
CREATE INDEX ix_turns_leased_until ON turns (leased_until);
CREATE INDEX ix_attempts_counter ON attempts (counter);
CREATE UNIQUE INDEX ix_users_handle ON users (handle);
CREATE UNIQUE INDEX one_closing_a_hold ON ledger_entries (call_id) WHERE kind IN ('settle', 'release');
CREATE INDEX ix_ledger_entries_canvas_id ON ledger_entries (canvas_id);
CREATE INDEX ix_copied_overheads_canvas_id ON copied_overheads (canvas_id);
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
