BEGIN TRANSACTION;
CREATE TABLE account (
	platform VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	CONSTRAINT pk_account PRIMARY KEY (platform, user_id), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "account" VALUES('slack','U0000001','8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b');
INSERT INTO "account" VALUES('discord','1588132568438407169','8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b');
INSERT INTO "account" VALUES('slack','U0000003','e3025b8b-f38c-48a2-83a1-2b312addf84c');
INSERT INTO "account" VALUES('discord','1588132576055263235','e3025b8b-f38c-48a2-83a1-2b312addf84c');
INSERT INTO "account" VALUES('slack','U0000017','787753e8-564c-4fc5-a811-edd1f0ebceed');
INSERT INTO "account" VALUES('discord','1588132580111155209','787753e8-564c-4fc5-a811-edd1f0ebceed');
INSERT INTO "account" VALUES('slack','U0000025','1a9ad6fa-84eb-4d5c-9fda-d45884208574');
INSERT INTO "account" VALUES('discord','1588132582313164813','1a9ad6fa-84eb-4d5c-9fda-d45884208574');
INSERT INTO "account" VALUES('slack','U0000035','02949a7e-b9b4-4fef-b108-3906ed97a7dc');
INSERT INTO "account" VALUES('discord','1588132586536828947','02949a7e-b9b4-4fef-b108-3906ed97a7dc');
INSERT INTO "account" VALUES('slack','U0000045','33ec71b9-d3ed-436c-b497-5a25c94dd069');
INSERT INTO "account" VALUES('discord','1588132588537511959','33ec71b9-d3ed-436c-b497-5a25c94dd069');
INSERT INTO "account" VALUES('slack','U0000051','e72110e0-8cd7-4cdb-aa29-b555027bb2f4');
INSERT INTO "account" VALUES('discord','1588132590601109531','e72110e0-8cd7-4cdb-aa29-b555027bb2f4');
INSERT INTO "account" VALUES('slack','U0000062','6644b89c-d623-4f60-95a4-43ae95d1053e');
INSERT INTO "account" VALUES('discord','1588132592341745697','6644b89c-d623-4f60-95a4-43ae95d1053e');
CREATE TABLE accountswitch (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	connection_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	surface VARCHAR NOT NULL, 
	account VARCHAR NOT NULL, 
	scopes JSON, 
	oauth JSON, 
	CONSTRAINT pk_accountswitch PRIMARY KEY (id), 
	CONSTRAINT uq_accountswitch_connection_id UNIQUE (connection_id), 
	CONSTRAINT fk_accountswitch_connection_id FOREIGN KEY(connection_id) REFERENCES connection (id), 
	CONSTRAINT fk_accountswitch_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_accountswitch_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id)
);
CREATE TABLE actiongrant (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	kind VARCHAR NOT NULL, 
	keys JSON NOT NULL, 
	scope VARCHAR NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	task_id VARCHAR, 
	connection_id VARCHAR, 
	version_id VARCHAR, 
	ask_id VARCHAR NOT NULL, 
	source_id VARCHAR NOT NULL, 
	uses_left INTEGER, 
	expires_at DATETIME, 
	CONSTRAINT pk_actiongrant PRIMARY KEY (id), 
	CONSTRAINT fk_actiongrant_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_actiongrant_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_actiongrant_connection_id FOREIGN KEY(connection_id) REFERENCES connection (id), 
	CONSTRAINT fk_actiongrant_version_id FOREIGN KEY(version_id) REFERENCES version (id), 
	CONSTRAINT fk_actiongrant_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_actiongrant_source_id FOREIGN KEY(source_id) REFERENCES ask (id)
);
INSERT INTO "actiongrant" VALUES('c02a3a07-a6b1-4b71-93a8-3db7706b35fa','2026-12-31 09:51:52.645969','task','["b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26", "73e7f1e7f7afa274d9d5eea2e77a781b6d04f8bcf6ddd390863ed7d8ab5b0f85"]','`git commit *`','81092419-f71e-4fd8-8aa1-71f9d215de4c','cf03e5e1-e936-45c6-b4fe-131831d97d0f',NULL,NULL,'f46657c1-8ba6-4b58-b1b8-5b8b93453bc0','f46657c1-8ba6-4b58-b1b8-5b8b93453bc0',NULL,'2035-12-29 09:52:01.338370');
INSERT INTO "actiongrant" VALUES('272de335-eb5b-43e6-a82b-1077bfa1a9b7','2026-12-31 09:51:53.126792','always','["1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e", "2a3cad37cb2ab8867758de78d3bf76ad34c627ae81223baf3c89847779247bfe"]','`npm test *`','81092419-f71e-4fd8-8aa1-71f9d215de4c',NULL,NULL,NULL,'b7b31246-1b6c-4ebe-a80d-4edb308ceb71','b7b31246-1b6c-4ebe-a80d-4edb308ceb71',NULL,NULL);
INSERT INTO "actiongrant" VALUES('e1274864-61bf-4673-bb3e-87e51ad9a268','2026-12-31 09:51:54.662975','once','["37f67ae3f0f7ebc68c7f7ae34dff8b0b3679ee391514b5cc7df5a1bd5f4094fd"]','Acme: DELETE /1','0f8e967f-3799-4550-8f74-d43274480ecf','5cecde53-f720-477e-b95f-c813b8625fc6','27a61ff7-6416-4cde-8524-08b6df80b58d',NULL,'60d975d2-84af-4c0b-a84a-741747965a2a','60d975d2-84af-4c0b-a84a-741747965a2a',1,'2035-12-29 09:52:01.338370');
CREATE TABLE agent (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	handle VARCHAR, 
	responsible_id VARCHAR NOT NULL, 
	channels JSON NOT NULL, 
	webhook_url VARCHAR, 
	webhook_secret_id VARCHAR, steps JSON, defined BOOLEAN DEFAULT 0 NOT NULL, approvers VARCHAR, quorum INTEGER DEFAULT '1' NOT NULL, reminders JSON, backup VARCHAR, escalate_after INTEGER, rules JSON, stopped_by VARCHAR, last_stopped_at DATETIME, also_in JSON, may_ask JSON, suggestions JSON, admins_told JSON, rules_changed_at DATETIME, backlog_told BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_agent PRIMARY KEY (id), 
	CONSTRAINT fk_agent_responsible_id FOREIGN KEY(responsible_id) REFERENCES person (id), 
	CONSTRAINT fk_agent_webhook_secret_id FOREIGN KEY(webhook_secret_id) REFERENCES secret (id), 
	CONSTRAINT uq_agent_handle UNIQUE (handle)
);
INSERT INTO "agent" VALUES('5fbf031d-c40e-485b-9ba7-79a1c8e4d5e9','2026-12-31 09:51:49.278473','first-agent','first-agent','9d954351-0325-42bf-a8e5-26211f1d885f','{}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('394fdabe-c8bf-44a8-aafd-7761b52899e2','2026-12-31 09:51:51.056806','agent-2','agent-2','8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b','{"slack": "C0000002", "discord": "1588132571223425026"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('81092419-f71e-4fd8-8aa1-71f9d215de4c','2026-12-31 09:51:52.245486','agent-4','agent-4','e3025b8b-f38c-48a2-83a1-2b312addf84c','{"slack": "C0000004", "discord": "1588132576210452484"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'[{"name": "#1", "arguments": {"command": ["git push *"]}, "then": "deny"}]',NULL,NULL,'null','null','null','null','2026-12-31 09:51:52.245486',0);
INSERT INTO "agent" VALUES('2711603d-a822-4723-9dc5-aeda5d415542','2026-12-31 09:51:53.199725','agent-6','agent-6','787753e8-564c-4fc5-a811-edd1f0ebceed','{"slack": "C0000018", "discord": "1588132580211818506"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('0f8e967f-3799-4550-8f74-d43274480ecf','2026-12-31 09:51:54.308064','agent-9','agent-9','1a9ad6fa-84eb-4d5c-9fda-d45884208574','{"slack": "C0000026", "discord": "1588132584859107342"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('61f99986-0113-47b1-b05d-9f452db75c3f','2026-12-31 09:51:54.748610','agent-11','agent-11','02949a7e-b9b4-4fef-b108-3906ed97a7dc','{"slack": "C0000036", "discord": "1588132586708795412"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null','approver-10','2026-12-31 09:51:55.038546','null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('4611f5eb-c902-497f-b5c8-af09255a34bb','2026-12-31 09:51:55.203867','agent-13','agent-13','33ec71b9-d3ed-436c-b497-5a25c94dd069','{"slack": "C0000046", "discord": "1588132588617203736"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('00b89274-21b8-4657-a470-c910263b72c2','2026-12-31 09:51:55.707889','agent-15','agent-15','e72110e0-8cd7-4cdb-aa29-b555027bb2f4','{"slack": "C0000052", "discord": "1588132590731132956"}',NULL,NULL,'null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
INSERT INTO "agent" VALUES('54cde7cc-1b33-4e81-b314-1eca65992dd6','2026-12-31 09:51:56.115191','agent-17','agent-17','6644b89c-d623-4f60-95a4-43ae95d1053e','{"slack": "C0000063", "discord": "1588132592442408994"}','http://127.0.0.1:19413/hook','7004694c-e697-4bc4-a27a-52c20536c208','null',0,NULL,1,'null',NULL,NULL,'null',NULL,NULL,'null','null','null','null',NULL,0);
CREATE TABLE agentfile (
	agent_id VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	format VARCHAR NOT NULL, 
	preset VARCHAR NOT NULL, 
	CONSTRAINT pk_agentfile PRIMARY KEY (agent_id, purpose), 
	CONSTRAINT fk_agentfile_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0018');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('816abe37-848f-4e80-ba3b-d05a16145efe','1',1798710709000,1798710709000,'handraise');
CREATE TABLE ask (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	payload JSON NOT NULL, 
	subject VARCHAR, 
	terms JSON, 
	connection_id VARCHAR, 
	idempotency_key VARCHAR, 
	fingerprint VARCHAR, 
	expires_at DATETIME, 
	status VARCHAR NOT NULL, 
	answer JSON, 
	answered_by JSON NOT NULL, 
	cancelled_by VARCHAR, 
	settled_at DATETIME, 
	spent_at DATETIME, rule VARCHAR, approvers VARCHAR, quorum INTEGER, votes JSON, nudges INTEGER DEFAULT '0' NOT NULL, escalated BOOLEAN DEFAULT 0 NOT NULL, decided_by VARCHAR, backend VARCHAR, addressee_id VARCHAR, ruling JSON, result VARCHAR, reversible BOOLEAN DEFAULT 0 NOT NULL, reversal VARCHAR, evidence JSON, audience VARCHAR, owner_id VARCHAR, reassigned_by VARCHAR, on_behalf_of JSON, 
	CONSTRAINT pk_ask PRIMARY KEY (id), 
	CONSTRAINT fk_ask_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_ask_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT uq_ask_agent_id_idempotency_key UNIQUE (agent_id, idempotency_key)
);
INSERT INTO "ask" VALUES('f46657c1-8ba6-4b58-b1b8-5b8b93453bc0','2026-12-31 09:51:52.405068','cf03e5e1-e936-45c6-b4fe-131831d97d0f','81092419-f71e-4fd8-8aa1-71f9d215de4c','approval','{"kind": "approval", "title": "Run `git commit -m a`", "notice": "", "details": null, "action": {"tool": "Bash", "input": {"command": "git commit -m a"}}, "request": [], "task_grant": "", "editable": true, "edited_by": [], "reading": {"effect": "change", "scope": "`git commit *`", "wide": "any call of `Bash`, with any arguments", "reads": "", "agent_title": "Deploy?", "cwd": null, "project": null, "replaces": null, "sends": "", "exact": "", "in_parts": false}}','b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26','null',NULL,NULL,'8b94327fedca5ea949087d3cccf7042884317aa4c24ab0bb15ca79cbe40b841f',NULL,'approved','{"approved": true, "note": null, "for_task": true}','{"e3025b8b-f38c-48a2-83a1-2b312addf84c": "approver-3"}',NULL,'2026-12-31 09:51:52.645969',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "change", "needs": [{"keys": ["73e7f1e7f7afa274d9d5eea2e77a781b6d04f8bcf6ddd390863ed7d8ab5b0f85"], "routing": [null, null, null]}], "identity": "b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26", "yes_keys": [], "scope_keys": ["b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26", "73e7f1e7f7afa274d9d5eea2e77a781b6d04f8bcf6ddd390863ed7d8ab5b0f85"], "wide_key": "tool:Bash", "read_keys": [], "denial_keys": ["action:a5a577e6c1d2f060063ed31918fce5c7810f59beac27058c777987c5c7518d6c", "4fb3aea131e8179db6ad5d96a322529a85de1dbdefae69e869045e9ee22a484b"], "stopped_by": ["action:a5a577e6c1d2f060063ed31918fce5c7810f59beac27058c777987c5c7518d6c", "4fb3aea131e8179db6ad5d96a322529a85de1dbdefae69e869045e9ee22a484b"], "kindred_keys": []}',NULL,1,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('52389fe1-0ed4-44a4-ad85-aa5cef724839','2026-12-31 09:51:52.856182','cf03e5e1-e936-45c6-b4fe-131831d97d0f','81092419-f71e-4fd8-8aa1-71f9d215de4c','approval','{"kind": "approval", "title": "Run `rm -rf data`", "notice": "", "details": null, "action": {"tool": "Bash", "input": {"command": "rm -rf data"}}, "request": [], "task_grant": "", "editable": true, "edited_by": [], "reading": {"effect": "destructive", "scope": "exactly this command", "wide": "any call of `Bash`, with any arguments", "reads": "", "agent_title": "Deploy?", "cwd": null, "project": null, "replaces": null, "sends": "", "exact": "", "in_parts": false}}','58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e','null',NULL,NULL,'c911ae571e335e1e3bf373592fb75acc42b493c47cea0ae8b5b189e4a8054db5',NULL,'denied','{"approved": false, "note": null}','{"e3025b8b-f38c-48a2-83a1-2b312addf84c": "approver-3"}',NULL,'2026-12-31 09:51:52.977291',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "destructive", "needs": [{"keys": [], "routing": [null, null, null]}], "identity": "58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e", "yes_keys": [], "scope_keys": ["58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e"], "wide_key": "tool:Bash", "read_keys": [], "denial_keys": ["action:ed17467a1711183b7f74b66c1d2274be9f99c80e4fe4b4c743a3a7c8036886b4", "3931e8b6b5f552222c5534f00cee2dc2107fb03343404564f8b51f69e5a870e4"], "stopped_by": ["action:ed17467a1711183b7f74b66c1d2274be9f99c80e4fe4b4c743a3a7c8036886b4", "3931e8b6b5f552222c5534f00cee2dc2107fb03343404564f8b51f69e5a870e4"], "kindred_keys": []}',NULL,1,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('b7b31246-1b6c-4ebe-a80d-4edb308ceb71','2026-12-31 09:51:53.049522','cf03e5e1-e936-45c6-b4fe-131831d97d0f','81092419-f71e-4fd8-8aa1-71f9d215de4c','approval','{"kind": "approval", "title": "Run `npm test`", "notice": "", "details": null, "action": {"tool": "Bash", "input": {"command": "npm test"}}, "request": [], "task_grant": "", "editable": true, "edited_by": [], "reading": {"effect": "change", "scope": "`npm test *`", "wide": "any call of `Bash`, with any arguments", "reads": "", "agent_title": "Deploy?", "cwd": null, "project": null, "replaces": null, "sends": "", "exact": "", "in_parts": false}}','1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e','null',NULL,NULL,'e0e8144eadb68a34f365648a2e4784d42057cbe6be1db463840c63364e52e52d',NULL,'approved','{"approved": true, "note": null, "for_task": true, "always": true}','{"e3025b8b-f38c-48a2-83a1-2b312addf84c": "approver-3"}',NULL,'2026-12-31 09:51:53.126792',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "change", "needs": [{"keys": ["2a3cad37cb2ab8867758de78d3bf76ad34c627ae81223baf3c89847779247bfe"], "routing": [null, null, null]}], "identity": "1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e", "yes_keys": [], "scope_keys": ["1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e", "2a3cad37cb2ab8867758de78d3bf76ad34c627ae81223baf3c89847779247bfe"], "wide_key": "tool:Bash", "read_keys": [], "denial_keys": ["action:ddb28c0b83ae861837833fba9b16dc7247375ab480c2fa7edef209f2e4415c3f", "c24b54a0226bd762dd8865931d15969ffcd3956c59de1125dafe81ec90311f8d"], "stopped_by": ["action:ddb28c0b83ae861837833fba9b16dc7247375ab480c2fa7edef209f2e4415c3f", "c24b54a0226bd762dd8865931d15969ffcd3956c59de1125dafe81ec90311f8d"], "kindred_keys": []}',NULL,1,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('33253f5c-da26-4f39-9fae-a24af879f801','2026-12-31 09:51:53.288563','e79469ed-46e9-4347-9409-6085efe30f73','2711603d-a822-4723-9dc5-aeda5d415542','api_key','{"kind": "api_key", "title": "Connect Acme", "notice": "", "service_name": "Acme", "reason": null, "required_by": [], "skip_stands": false, "purpose": "Orders and stock for a shop.", "hosts": ["127.0.0.1:19413"], "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "fields": [{"name": "key", "label": "API key", "secret": true, "hint": "", "optional": false, "choices": [], "in_address": false, "host_suffix": null}], "proposed": null, "existing_hosts": ["127.0.0.1:19413"], "offers": [{"id": "27a61ff7-6416-4cde-8524-08b6df80b58d", "label": "connected 2026-12-31 09:51 UTC \u00b7 approver-5''s", "private_to": null}], "switch": null, "account": "connected 2026-12-31 09:51 UTC \u00b7 approver-5''s", "offers_builds": true}','key:acme','{"service": "acme", "name": "Acme", "access": {"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}, "oauth": null, "setup": null, "docs_url": null, "replaces": false, "made": "27a61ff7-6416-4cde-8524-08b6df80b58d", "cause": null, "widens": false, "may_build": false, "keeper": null}','27a61ff7-6416-4cde-8524-08b6df80b58d',NULL,'ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb',NULL,'answered','{"connection_id": "27a61ff7-6416-4cde-8524-08b6df80b58d", "checked": true}','{"787753e8-564c-4fc5-a811-edd1f0ebceed": "approver-5"}',NULL,'2026-12-31 09:51:53.589881',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('cc332013-adf2-4b35-989b-bda131ecf476','2026-12-31 09:51:54.364898','42623e86-010a-464c-a7cc-a173a3a01a72','0f8e967f-3799-4550-8f74-d43274480ecf','api_key','{"kind": "api_key", "title": "Connect Acme", "notice": "", "service_name": "Acme", "reason": null, "required_by": [], "skip_stands": false, "purpose": "Orders and stock for a shop.", "hosts": ["127.0.0.1:19413"], "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "fields": [{"name": "key", "label": "API key", "secret": true, "hint": "", "optional": false, "choices": [], "in_address": false, "host_suffix": null}], "proposed": null, "existing_hosts": ["127.0.0.1:19413"], "offers": [{"id": "27a61ff7-6416-4cde-8524-08b6df80b58d", "label": "connected 2026-12-31 09:51 UTC \u00b7 approver-5''s, shared with group-7", "private_to": null}], "switch": null, "account": "connected 2026-12-31 09:51 UTC \u00b7 approver-5''s, shared with group-7", "offers_builds": true}','key:acme','{"service": "acme", "name": "Acme", "access": {"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}, "oauth": null, "setup": null, "docs_url": null, "replaces": false, "made": null, "cause": null, "widens": false, "may_build": false, "keeper": null}','27a61ff7-6416-4cde-8524-08b6df80b58d',NULL,'ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb',NULL,'answered','{"connection_id": "27a61ff7-6416-4cde-8524-08b6df80b58d", "checked": true}','{"1a9ad6fa-84eb-4d5c-9fda-d45884208574": "approver-8"}',NULL,'2026-12-31 09:51:54.463585',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('60d975d2-84af-4c0b-a84a-741747965a2a','2026-12-31 09:51:54.552595','5cecde53-f720-477e-b95f-c813b8625fc6','0f8e967f-3799-4550-8f74-d43274480ecf','approval','{"kind": "approval", "title": "Acme: DELETE /1", "notice": "", "details": null, "action": null, "request": [{"label": "Request", "text": "DELETE 127.0.0.1:19413/v1/1", "code": true, "by_agent": false, "markdown": false, "is_json": false}], "task_grant": "", "editable": false, "edited_by": [], "reading": {"effect": "destructive", "scope": "exactly this request", "wide": "any `DELETE /v1/1`, with any content", "reads": "", "agent_title": "", "cwd": null, "project": null, "replaces": null, "sends": "DELETE /v1/1", "exact": "DELETE 127.0.0.1:19413/v1/1\naccept: */*\nuser-agent: python-httpx/0.29.0", "in_parts": false}}','37f67ae3f0f7ebc68c7f7ae34dff8b0b3679ee391514b5cc7df5a1bd5f4094fd','null','27a61ff7-6416-4cde-8524-08b6df80b58d',NULL,'38b12abf66cddfcb54ecd23292aa10a47539979f015cca64d7288c603a92afa2',NULL,'approved','{"approved": true, "note": null}','{"1a9ad6fa-84eb-4d5c-9fda-d45884208574": "approver-8"}',NULL,'2026-12-31 09:51:54.662975',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "destructive", "needs": [{"keys": [], "routing": [null, null, null]}], "identity": "37f67ae3f0f7ebc68c7f7ae34dff8b0b3679ee391514b5cc7df5a1bd5f4094fd", "yes_keys": ["37f67ae3f0f7ebc68c7f7ae34dff8b0b3679ee391514b5cc7df5a1bd5f4094fd", "write:e5d18f33399f511dba29786a1b2dcaf8f720b6ba7c2b42ff358c7b934792390a:e515872350db19c0f0a2c05ff72f826cc72b40a9a6ebcef44c74f3d79bec101e"], "scope_keys": ["37f67ae3f0f7ebc68c7f7ae34dff8b0b3679ee391514b5cc7df5a1bd5f4094fd"], "wide_key": "c31ecf68e62a79e21825f453952f1429864f4a9c98da72aa61916beb8828cca5", "read_keys": [], "denial_keys": ["defa40cc25147b67f84d02d6d5ad6b1e2b43b1cc441299264771983b9cda7d6c", "write:e5d18f33399f511dba29786a1b2dcaf8f720b6ba7c2b42ff358c7b934792390a", "b6ccb83394ff6597098421a58455f155d40a3123cb4893dcd31c0ea514e33b97"], "stopped_by": ["defa40cc25147b67f84d02d6d5ad6b1e2b43b1cc441299264771983b9cda7d6c", "write:e5d18f33399f511dba29786a1b2dcaf8f720b6ba7c2b42ff358c7b934792390a", "b6ccb83394ff6597098421a58455f155d40a3123cb4893dcd31c0ea514e33b97"], "kindred_keys": ["b6ccb83394ff6597098421a58455f155d40a3123cb4893dcd31c0ea514e33b97"]}',NULL,1,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('05954f09-3f1c-4a9e-ba11-a989df831b5f','2026-12-31 09:51:54.773811','747341fd-1d7e-4847-9b63-24d02925497d','61f99986-0113-47b1-b05d-9f452db75c3f','approval','{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}',NULL,'null',NULL,NULL,'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8',NULL,'approved','{"approved": true, "note": null}','{"02949a7e-b9b4-4fef-b108-3906ed97a7dc": "approver-10"}',NULL,'2026-12-31 09:51:54.866010',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('3825b633-4abd-4c92-bc8c-f0bda55cdc45','2026-12-31 09:51:55.394992','61707b27-c4e3-4577-b90d-5c2614777c96','4611f5eb-c902-497f-b5c8-af09255a34bb','approval','{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}',NULL,'null',NULL,NULL,'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8',NULL,'pending','null','{}',NULL,NULL,NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('fde4ef0c-17d9-4cac-84bd-724733bff11f','2026-12-31 09:51:55.645032','61707b27-c4e3-4577-b90d-5c2614777c96','4611f5eb-c902-497f-b5c8-af09255a34bb','question','{"kind": "question", "title": "Why?", "notice": "", "details": null, "options": [], "multiple": false, "other": true}',NULL,'null',NULL,NULL,'1feccf0d0e4d54fcb3d0771a3910f67b4df21a2077051a465bc9cecbb65c8617',NULL,'pending','null','{}',NULL,NULL,NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'{"files": ["f54a7c98-7b6d-41ae-b5c6-533b396b5235"]}',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('60afaab5-b2d5-4ad8-a01f-31461440bb19','2026-12-31 09:51:55.806962','e1d3178a-de43-4704-8971-72f9a0023252','00b89274-21b8-4657-a470-c910263b72c2','secret','{"kind": "secret", "title": "Give the agent DB_URL", "notice": "", "name": "DB_URL", "command": "make migrate", "reason": null, "sequel": "It covers any later command of this agent, on any task, until it is revoked."}','secret:DB_URL:8ac7cd462f21752954f07ab4064e734017a8935ccb56a124c8104a0e6f77d8fc','null',NULL,NULL,'9bf092399f85e6a9d7e7c1e766d79028dcf2d68e391b97ab30b647adc4fd3d96',NULL,'answered','{"always": true}','{"e72110e0-8cd7-4cdb-aa29-b555027bb2f4": "approver-14"}',NULL,'2026-12-31 09:51:56.019813',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,1,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('a3ee27e3-6467-4b0b-8387-8032e813f6f6','2026-12-31 09:51:56.963857','64697005-e4e8-4f1e-8ade-93ca08c4b18d','54cde7cc-1b33-4e81-b314-1eca65992dd6','approval','{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}',NULL,'null',NULL,NULL,'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8',NULL,'denied','{"approved": false, "note": null}','{"6644b89c-d623-4f60-95a4-43ae95d1053e": "approver-16"}',NULL,'2026-12-31 09:51:57.069084',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('f980d865-a220-42fd-bd61-2c0f8d20fb00','2026-12-31 09:51:57.177831','38512851-4315-44f1-8542-9e575a58225d','394fdabe-c8bf-44a8-aafd-7761b52899e2','api_key','{"kind": "api_key", "title": "Connect Acme", "notice": "", "service_name": "Acme", "reason": null, "required_by": [], "skip_stands": false, "purpose": "Orders and stock for a shop.", "hosts": ["127.0.0.1:19413"], "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "fields": [{"name": "key", "label": "API key", "secret": true, "hint": "", "optional": false, "choices": [], "in_address": false, "host_suffix": null}], "proposed": null, "existing_hosts": ["127.0.0.1:19413"], "offers": [{"id": "0581c778-6aae-4811-88e9-a638bddbbec5", "label": "connected 2026-12-31 09:51 UTC \u00b7 approver-1''s", "private_to": null}], "switch": null, "account": "connected 2026-12-31 09:51 UTC \u00b7 approver-1''s", "offers_builds": true}','key:acme','{"service": "acme", "name": "Acme", "access": {"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}, "oauth": null, "setup": null, "docs_url": null, "replaces": false, "made": "0581c778-6aae-4811-88e9-a638bddbbec5", "cause": null, "widens": false, "may_build": false, "keeper": null}','0581c778-6aae-4811-88e9-a638bddbbec5',NULL,'ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb',NULL,'answered','{"connection_id": "0581c778-6aae-4811-88e9-a638bddbbec5", "checked": true}','{"8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b": "approver-1"}',NULL,'2026-12-31 09:51:57.410511',NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('da5350b0-0797-40f4-b36e-e6dd5fabca8a','2026-12-31 09:51:57.471642','d3ba64e7-5a4c-4fc0-8dd6-47f722eee865','394fdabe-c8bf-44a8-aafd-7761b52899e2','approval','{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}',NULL,'null',NULL,NULL,'18b099758c38e556ded1dca2ae4de8500a2417cd01b065e46bf2b62ea50e0bc7','2035-12-29 09:51:57.471642','pending','null','{}',NULL,NULL,NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('53938f2d-ab09-4cc2-986f-7dede2aa602c','2026-12-31 09:51:57.508184','d3ba64e7-5a4c-4fc0-8dd6-47f722eee865','394fdabe-c8bf-44a8-aafd-7761b52899e2','question','{"kind": "question", "title": "Which region?", "notice": "", "details": null, "options": ["North", "South"], "multiple": false, "other": true}',NULL,'null',NULL,NULL,'88bc1c941c5473c830ed051ed70c54b6b34196a1f031f1a4801f396eea3900a2',NULL,'pending','null','{}',NULL,NULL,NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
INSERT INTO "ask" VALUES('6a23bbb7-5006-4c7f-90db-19f42476462f','2026-12-31 09:52:01.263110','d3ba64e7-5a4c-4fc0-8dd6-47f722eee865','394fdabe-c8bf-44a8-aafd-7761b52899e2','approval','{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}',NULL,'null',NULL,NULL,'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8',NULL,'pending','null','{}',NULL,NULL,NULL,NULL,NULL,NULL,'null',0,0,NULL,NULL,NULL,'null',NULL,0,NULL,'null',NULL,NULL,NULL,'null');
CREATE TABLE attachment (
	id INTEGER NOT NULL, 
	file_id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	ask_id VARCHAR, 
	note_id VARCHAR, 
	CONSTRAINT pk_attachment PRIMARY KEY (id), 
	CONSTRAINT fk_attachment_file_id FOREIGN KEY(file_id) REFERENCES file (id), 
	CONSTRAINT fk_attachment_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_attachment_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_attachment_note_id FOREIGN KEY(note_id) REFERENCES note (id)
);
INSERT INTO "attachment" VALUES(1,'f54a7c98-7b6d-41ae-b5c6-533b396b5235','61707b27-c4e3-4577-b90d-5c2614777c96','fde4ef0c-17d9-4cac-84bd-724733bff11f',NULL);
CREATE TABLE attempt (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	build_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	source VARCHAR NOT NULL, 
	outcome VARCHAR NOT NULL, 
	summary VARCHAR NOT NULL, 
	diagnostics JSON NOT NULL, 
	CONSTRAINT pk_attempt PRIMARY KEY (id), 
	CONSTRAINT fk_attempt_build_id FOREIGN KEY(build_id) REFERENCES build (id), 
	CONSTRAINT uq_attempt_build_id_number UNIQUE (build_id, number)
);
CREATE TABLE auditentry (
	seq BIGINT NOT NULL, 
	body VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	CONSTRAINT pk_auditentry PRIMARY KEY (seq)
);
INSERT INTO "auditentry" VALUES(1,'{"actor":"operator","admin":true,"at":"2026-12-31T09:51:49.278473+00:00","chat":[],"email":null,"event":"person.added","groups":[],"name":"owner","person":"9d954351-0325-42bf-a8e5-26211f1d885f","seq":1}','42860e0e60757b01adfa071b44b678bd68afde2f414ed7445063cacde1fac258');
INSERT INTO "auditentry" VALUES(2,'{"actor":"operator","agent":"5fbf031d-c40e-485b-9ba7-79a1c8e4d5e9","also_in":null,"at":"2026-12-31T09:51:49.278473+00:00","channels":[],"event":"agent.added","may_ask":null,"name":"first-agent","responsible":"owner","seq":2}','87f2d4461b89fcd06366001aa1020643e7a23b015372ffc9db4d6d419b059cc8');
INSERT INTO "auditentry" VALUES(3,'{"actor":"operator","agent":"5fbf031d-c40e-485b-9ba7-79a1c8e4d5e9","at":"2026-12-31T09:51:49.278473+00:00","event":"token.issued","seq":3,"token":"eff06b06-3806-4f3b-82fc-d6fe8d952001"}','e7a74fd0d50a9ffc02229a1fa48a4036b68c4f7bae81d47538b1b9b63ffee218');
INSERT INTO "auditentry" VALUES(4,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:51.013414+00:00","chat":["discord:1588132568438407169","slack:U0000001"],"email":null,"event":"person.added","groups":[],"name":"approver-1","person":"8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b","seq":4}','57dacfdbc4cbfc8b99ad286a55cd5d7f188be307a400cba8540bdc81b17c8c94');
INSERT INTO "auditentry" VALUES(5,'{"actor":"operator","agent":"394fdabe-c8bf-44a8-aafd-7761b52899e2","also_in":null,"at":"2026-12-31T09:51:51.056806+00:00","channels":["discord:1588132571223425026","slack:C0000002"],"event":"agent.added","may_ask":null,"name":"agent-2","responsible":"approver-1","seq":5}','0f448a1373906cf79702c31ab6c23fc4d5fa264beee96914625210b79ff8a243');
INSERT INTO "auditentry" VALUES(6,'{"actor":"operator","agent":"394fdabe-c8bf-44a8-aafd-7761b52899e2","at":"2026-12-31T09:51:51.056806+00:00","event":"token.issued","seq":6,"token":"d04a3352-c2b4-44b5-a7f6-cec4441489d0"}','05c8a62864f0b3dcede49aaed961c286b4551873bfdc4b24c236adf8f74fa755');
INSERT INTO "auditentry" VALUES(7,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:52.208912+00:00","chat":["discord:1588132576055263235","slack:U0000003"],"email":null,"event":"person.added","groups":[],"name":"approver-3","person":"e3025b8b-f38c-48a2-83a1-2b312addf84c","seq":7}','184b9f72154f1deeba5a8306ce1268a82208b5b78e559cfbfead89e974a5d69c');
INSERT INTO "auditentry" VALUES(8,'{"actor":"operator","agent":"81092419-f71e-4fd8-8aa1-71f9d215de4c","also_in":null,"at":"2026-12-31T09:51:52.245486+00:00","channels":["discord:1588132576210452484","slack:C0000004"],"event":"agent.added","may_ask":null,"name":"agent-4","responsible":"approver-3","seq":8}','b41475e4ac04b49175411c24882efc32579819ee2b181f33ad60acb06f00dece');
INSERT INTO "auditentry" VALUES(9,'{"actor":"operator","agent":"81092419-f71e-4fd8-8aa1-71f9d215de4c","at":"2026-12-31T09:51:52.245486+00:00","event":"rules.changed","rules":["#1: deny"],"seq":9}','1e87b9da34f69bf620e258f4fad592e51c8498abd7459550e3282ea55765c31f');
INSERT INTO "auditentry" VALUES(10,'{"actor":"operator","agent":"81092419-f71e-4fd8-8aa1-71f9d215de4c","at":"2026-12-31T09:51:52.245486+00:00","event":"token.issued","seq":10,"token":"06412d1c-10ee-43c2-bb80-6afaf7ab931b"}','10a6f287e7a5fb303ea20054a97b86077bce37e59b4da041420ac519320c17ca');
INSERT INTO "auditentry" VALUES(11,'{"actor":"agent:agent-4","ask":"f46657c1-8ba6-4b58-b1b8-5b8b93453bc0","at":"2026-12-31T09:51:52.405068+00:00","effect":"change","event":"ask.raised","fingerprint":"8b94327fedca5ea949087d3cccf7042884317aa4c24ab0bb15ca79cbe40b841f","kind":"approval","rule":null,"seq":11,"subject":"b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26","task":"cf03e5e1-e936-45c6-b4fe-131831d97d0f"}','93af9d3cfdc780b40208ae761cd678c7abdbdc8cd47e9d28ed9d69d9d4f42960');
INSERT INTO "auditentry" VALUES(12,'{"actor":"person:approver-3","answer":"e6cc83b838955f13bfb14ef1485ed249c7c3bea0055f800b7a57cd08b415470a","approved_by":["approver-3"],"approver_ids":["e3025b8b-f38c-48a2-83a1-2b312addf84c"],"ask":"f46657c1-8ba6-4b58-b1b8-5b8b93453bc0","at":"2026-12-31T09:51:52.645969+00:00","event":"ask.approved","seq":12,"surface":"slack"}','254c158fa1a360befe407c95edc63b7001a6f1ddb8e09a6de1a1548842092bb0');
INSERT INTO "auditentry" VALUES(13,'{"actor":"agent:agent-4","ask":"52389fe1-0ed4-44a4-ad85-aa5cef724839","at":"2026-12-31T09:51:52.856182+00:00","effect":"destructive","event":"ask.raised","fingerprint":"c911ae571e335e1e3bf373592fb75acc42b493c47cea0ae8b5b189e4a8054db5","kind":"approval","rule":null,"seq":13,"subject":"58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e","task":"cf03e5e1-e936-45c6-b4fe-131831d97d0f"}','29b4401ff14b7992dcf65dfa1cf6675ee25389930c3074aa31c0c4274ed8487b');
INSERT INTO "auditentry" VALUES(14,'{"actor":"person:approver-3","answer":"10a9fb06dfbec6bbb79c2a015fdf6c12908232a0d4766c3f1c48ff77ba22ca3e","ask":"52389fe1-0ed4-44a4-ad85-aa5cef724839","at":"2026-12-31T09:51:52.977291+00:00","event":"ask.denied","seq":14,"surface":"slack"}','91f750458c7d0fa49d4627eede88942f5e1bc721cb7c5032b5d8bc269fc8860e');
INSERT INTO "auditentry" VALUES(15,'{"actor":"agent:agent-4","ask":"b7b31246-1b6c-4ebe-a80d-4edb308ceb71","at":"2026-12-31T09:51:53.049522+00:00","effect":"change","event":"ask.raised","fingerprint":"e0e8144eadb68a34f365648a2e4784d42057cbe6be1db463840c63364e52e52d","kind":"approval","rule":null,"seq":15,"subject":"1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e","task":"cf03e5e1-e936-45c6-b4fe-131831d97d0f"}','4f8523ce3c34738402fc9107e79a05e2be9de8b9d12a0215196ccd7bef624688');
INSERT INTO "auditentry" VALUES(16,'{"actor":"person:approver-3","answer":"05c7eff6ab696ae00bafb43ee762765cd25ff7d98b9764751a64f40e4ddfa2cd","approved_by":["approver-3"],"approver_ids":["e3025b8b-f38c-48a2-83a1-2b312addf84c"],"ask":"b7b31246-1b6c-4ebe-a80d-4edb308ceb71","at":"2026-12-31T09:51:53.126792+00:00","event":"ask.approved","seq":16,"surface":"slack"}','54cd8f51e62ce178d5fa63cf36073abf3248e5d5013621b78ab863c7ce9bc283');
INSERT INTO "auditentry" VALUES(17,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:53.175697+00:00","chat":["discord:1588132580111155209","slack:U0000017"],"email":null,"event":"person.added","groups":[],"name":"approver-5","person":"787753e8-564c-4fc5-a811-edd1f0ebceed","seq":17}','cec6bfb22b7e5a4fcb36d91fa8262c752caa05af3e21063bb921a07f9773c6c1');
INSERT INTO "auditentry" VALUES(18,'{"actor":"operator","agent":"2711603d-a822-4723-9dc5-aeda5d415542","also_in":null,"at":"2026-12-31T09:51:53.199725+00:00","channels":["discord:1588132580211818506","slack:C0000018"],"event":"agent.added","may_ask":null,"name":"agent-6","responsible":"approver-5","seq":18}','5fb03dd4d9a0517b47270955cc12f71981926f7411bf6fcd1689fcf84344948d');
INSERT INTO "auditentry" VALUES(19,'{"actor":"operator","agent":"2711603d-a822-4723-9dc5-aeda5d415542","at":"2026-12-31T09:51:53.199725+00:00","event":"token.issued","seq":19,"token":"b4f7ab1a-a643-4834-a40c-ac3e6fc2dc20"}','d1c52eddfa211976a1cfeee8c99c6e177767a81d39cc125212f81b17df7086a4');
INSERT INTO "auditentry" VALUES(20,'{"actor":"agent:agent-6","at":"2026-12-31T09:51:53.218582+00:00","event":"run.started","run":"891fe145-e765-451f-a983-e7aee489a9e4","seq":20,"task":"e79469ed-46e9-4347-9409-6085efe30f73"}','33223dd3ec5d3ed800b2cfcfb3024866a6090d47af0843624cfda251f452d301');
INSERT INTO "auditentry" VALUES(21,'{"actor":"agent:agent-6","ask":"33253f5c-da26-4f39-9fae-a24af879f801","at":"2026-12-31T09:51:53.288563+00:00","effect":null,"event":"ask.raised","fingerprint":"ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb","kind":"api_key","rule":null,"seq":21,"service":"acme","subject":"key:acme","task":"e79469ed-46e9-4347-9409-6085efe30f73"}','bbe8498be1a1de671bd476174ea948814a15473e41ad7c9a316bbebc482dae31');
INSERT INTO "auditentry" VALUES(22,'{"actor":"person:approver-5","ask":"33253f5c-da26-4f39-9fae-a24af879f801","at":"2026-12-31T09:51:53.473025+00:00","event":"credential.sealed","seq":22,"surface":"slack"}','69e3adc0ea20656a75c9dda3f5e1225e659460fb34c51ce8c64fffe4285cb723');
INSERT INTO "auditentry" VALUES(23,'{"actor":"hub","ask":"33253f5c-da26-4f39-9fae-a24af879f801","at":"2026-12-31T09:51:53.563280+00:00","event":"credential.used","host":"127.0.0.1:19413","seq":23,"use":"check"}','ed35ee931cd5d1269a56350293340950a023538f31a2e942f74bea3cdfec2ab9');
INSERT INTO "auditentry" VALUES(24,'{"actor":"person:approver-5","at":"2026-12-31T09:51:53.589881+00:00","connection":"27a61ff7-6416-4cde-8524-08b6df80b58d","event":"connection.made","seq":24,"service":"acme","title":"Acme \u00b7 connected 2026-12-31 09:51 UTC"}','7617a3d02381c902c1a70ba7c0c1bd0c4b8f61733eb6957d2c2a8714371a89c3');
INSERT INTO "auditentry" VALUES(25,'{"actor":"person:approver-5","agent":"2711603d-a822-4723-9dc5-aeda5d415542","at":"2026-12-31T09:51:53.589881+00:00","connection":"27a61ff7-6416-4cde-8524-08b6df80b58d","event":"grant.made","seq":25}','b51cc77b378a35f5813af0ccb4d613defd0f17cb3d9782b3ef69a9f431a716c8');
INSERT INTO "auditentry" VALUES(26,'{"actor":"person:approver-5","answer":"7d5d6959a1056168f2320c655943d10f2a957d40ba13f0dc9ef0561e7a093e90","ask":"33253f5c-da26-4f39-9fae-a24af879f801","at":"2026-12-31T09:51:53.589881+00:00","event":"ask.answered","seq":26,"surface":"slack"}','b635c224927ec426a9bcdfbae34ba62395278aa00eb614c8ad13216f4ae9ad6a');
INSERT INTO "auditentry" VALUES(27,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:53.722909+00:00","chat":["discord:1588132582313164813","slack:U0000025"],"email":null,"event":"person.added","groups":["group-7"],"name":"approver-8","person":"1a9ad6fa-84eb-4d5c-9fda-d45884208574","seq":27}','fa3feabf1f436488db087964b0d70be84074ff774511c58ae2fdfbaef1235992');
INSERT INTO "auditentry" VALUES(28,'{"actor":"operator","at":"2026-12-31T09:51:54.137642+00:00","connection":"27a61ff7-6416-4cde-8524-08b6df80b58d","event":"connection.shared","group":"group-7","seq":28}','4349418e4f91f32bbd39d16aab728b99146b3b0a8aac96abf04d76e95d42f8f2');
INSERT INTO "auditentry" VALUES(29,'{"actor":"operator","agent":"0f8e967f-3799-4550-8f74-d43274480ecf","also_in":null,"at":"2026-12-31T09:51:54.308064+00:00","channels":["discord:1588132584859107342","slack:C0000026"],"event":"agent.added","may_ask":null,"name":"agent-9","responsible":"approver-8","seq":29}','362658cbab186467619df6d89c98bfda3f094ad20bb59917aad3ed55df978cd0');
INSERT INTO "auditentry" VALUES(30,'{"actor":"operator","agent":"0f8e967f-3799-4550-8f74-d43274480ecf","at":"2026-12-31T09:51:54.308064+00:00","event":"token.issued","seq":30,"token":"f4c63380-0a8b-45df-ac46-b487dd9c14af"}','271fd5ef1e0ba2e2dfbe58d292477ac6edc60476d8a477d652cca76b8d52a367');
INSERT INTO "auditentry" VALUES(31,'{"actor":"agent:agent-9","at":"2026-12-31T09:51:54.332080+00:00","event":"run.started","run":"a3200745-813c-4b4b-8a22-02b1640fc0c1","seq":31,"task":"42623e86-010a-464c-a7cc-a173a3a01a72"}','10976242a8578de0fbc323b72ad3c679ed92652fad5dae3961d45281eaab2d73');
INSERT INTO "auditentry" VALUES(32,'{"actor":"agent:agent-9","ask":"cc332013-adf2-4b35-989b-bda131ecf476","at":"2026-12-31T09:51:54.364898+00:00","effect":null,"event":"ask.raised","fingerprint":"ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb","kind":"api_key","rule":null,"seq":32,"service":"acme","subject":"key:acme","task":"42623e86-010a-464c-a7cc-a173a3a01a72"}','f5b2f6b0f7ae7105949d709b519e89182d1dd12aa860c99a1a4ab086bd816d11');
INSERT INTO "auditentry" VALUES(33,'{"actor":"person:approver-8","agent":"0f8e967f-3799-4550-8f74-d43274480ecf","at":"2026-12-31T09:51:54.463585+00:00","connection":"27a61ff7-6416-4cde-8524-08b6df80b58d","event":"grant.made","seq":33}','903caa63a3801140f331bf2f8f5d2a63d84c62d6ea15c14f53e35f94211a4ca3');
INSERT INTO "auditentry" VALUES(34,'{"actor":"person:approver-8","answer":"7d5d6959a1056168f2320c655943d10f2a957d40ba13f0dc9ef0561e7a093e90","ask":"cc332013-adf2-4b35-989b-bda131ecf476","at":"2026-12-31T09:51:54.463585+00:00","event":"ask.answered","seq":34,"surface":"slack"}','5a84841efe4aeff05f32d4c70fcd7a10390106dff115e0f194c90907a1c6bd71');
INSERT INTO "auditentry" VALUES(35,'{"actor":"agent:agent-9","ask":"60d975d2-84af-4c0b-a84a-741747965a2a","at":"2026-12-31T09:51:54.552595+00:00","connection":"27a61ff7-6416-4cde-8524-08b6df80b58d","effect":"destructive","event":"ask.raised","fingerprint":"38b12abf66cddfcb54ecd23292aa10a47539979f015cca64d7288c603a92afa2","kind":"approval","rule":null,"seq":35,"subject":"37f67ae3f0f7ebc68c7f7ae34dff8b0b3679ee391514b5cc7df5a1bd5f4094fd","task":"5cecde53-f720-477e-b95f-c813b8625fc6"}','67d30fb9142cafc2069a4e7c1d8f76011992b34d9257e4e3099594e9acc10908');
INSERT INTO "auditentry" VALUES(36,'{"actor":"person:approver-8","answer":"79883a7cfc07006fd0763efff62e57feb55821f4edbca8a80011e30d34aee67d","approved_by":["approver-8"],"approver_ids":["1a9ad6fa-84eb-4d5c-9fda-d45884208574"],"ask":"60d975d2-84af-4c0b-a84a-741747965a2a","at":"2026-12-31T09:51:54.662975+00:00","event":"ask.approved","seq":36,"surface":"slack"}','d82dea3c98d21492cb69eb9240d235cc08bbfb44b0ba70258afc5ffab2849c5d');
INSERT INTO "auditentry" VALUES(37,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:54.720885+00:00","chat":["discord:1588132586536828947","slack:U0000035"],"email":null,"event":"person.added","groups":[],"name":"approver-10","person":"02949a7e-b9b4-4fef-b108-3906ed97a7dc","seq":37}','a07976577b9b2e0768c17bc772b52f464e65437f21fcf231511ad16e886e1649');
INSERT INTO "auditentry" VALUES(38,'{"actor":"operator","agent":"61f99986-0113-47b1-b05d-9f452db75c3f","also_in":null,"at":"2026-12-31T09:51:54.748610+00:00","channels":["discord:1588132586708795412","slack:C0000036"],"event":"agent.added","may_ask":null,"name":"agent-11","responsible":"approver-10","seq":38}','fa626617afdf3b7bee80d13e3c926c03e3f9b60e2219b71213a944fa03f0a79d');
INSERT INTO "auditentry" VALUES(39,'{"actor":"operator","agent":"61f99986-0113-47b1-b05d-9f452db75c3f","at":"2026-12-31T09:51:54.748610+00:00","event":"token.issued","seq":39,"token":"107e92af-76fc-43b2-ae57-87fc067e3b3e"}','f050e08d7dbde841ce621b421a700dc0706090ea7b1b9649dc91bef8608a54c6');
INSERT INTO "auditentry" VALUES(40,'{"actor":"agent:agent-11","ask":"05954f09-3f1c-4a9e-ba11-a989df831b5f","at":"2026-12-31T09:51:54.773811+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":40,"subject":null,"task":"747341fd-1d7e-4847-9b63-24d02925497d"}','5c64dd560ff065f8315fba9d6ba6df47a6553ea8250bf3972439d93887342fd2');
INSERT INTO "auditentry" VALUES(41,'{"actor":"person:approver-10","answer":"79883a7cfc07006fd0763efff62e57feb55821f4edbca8a80011e30d34aee67d","approved_by":["approver-10"],"approver_ids":["02949a7e-b9b4-4fef-b108-3906ed97a7dc"],"ask":"05954f09-3f1c-4a9e-ba11-a989df831b5f","at":"2026-12-31T09:51:54.866010+00:00","event":"ask.approved","seq":41,"surface":"slack"}','23daa0204a7ba1b1ed672009eed430e39374ec97d55e3b1c2473df4f6526f012');
INSERT INTO "auditentry" VALUES(42,'{"actor":"person:approver-10","at":"2026-12-31T09:51:54.912305+00:00","event":"task.stopped","seq":42,"task":"747341fd-1d7e-4847-9b63-24d02925497d"}','7d9a0adcd295b72865b81bb963ff4866e94db0204731c1bd1dd0d4643f37df54');
INSERT INTO "auditentry" VALUES(43,'{"actor":"person:approver-10","agent":"61f99986-0113-47b1-b05d-9f452db75c3f","at":"2026-12-31T09:51:55.038546+00:00","event":"agent.stopped","seq":43}','b4a27e421e175dd3c2df20508626066de2a8a8923a57650087a2cb5f028b85a2');
INSERT INTO "auditentry" VALUES(44,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:55.184569+00:00","chat":["discord:1588132588537511959","slack:U0000045"],"email":null,"event":"person.added","groups":[],"name":"approver-12","person":"33ec71b9-d3ed-436c-b497-5a25c94dd069","seq":44}','c64263d47dd3e02733e02994ac694e9620653a212899b77233be7465614d6dd0');
INSERT INTO "auditentry" VALUES(45,'{"actor":"operator","agent":"4611f5eb-c902-497f-b5c8-af09255a34bb","also_in":null,"at":"2026-12-31T09:51:55.203867+00:00","channels":["discord:1588132588617203736","slack:C0000046"],"event":"agent.added","may_ask":null,"name":"agent-13","responsible":"approver-12","seq":45}','ce42eb0971651602241642a011d52774e5fd67c7cb794d8c1623e280efacc96b');
INSERT INTO "auditentry" VALUES(46,'{"actor":"operator","agent":"4611f5eb-c902-497f-b5c8-af09255a34bb","at":"2026-12-31T09:51:55.203867+00:00","event":"token.issued","seq":46,"token":"08f210f0-76ac-4a8e-a563-cd1b5b66089f"}','d1af82720f7ac7a781f7a8b223ff2611201aa8af78de98b15426da2315e7e2ed');
INSERT INTO "auditentry" VALUES(47,'{"actor":"agent:agent-13","ask":"3825b633-4abd-4c92-bc8c-f0bda55cdc45","at":"2026-12-31T09:51:55.394992+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":47,"subject":null,"task":"61707b27-c4e3-4577-b90d-5c2614777c96"}','3028496c7c44af2030e4bc946d790d89fdf062f724a161bc81d005e596d73ee5');
INSERT INTO "auditentry" VALUES(48,'{"actor":"person:approver-12","at":"2026-12-31T09:51:55.523825+00:00","event":"task.message","message":1,"seq":48,"task":"61707b27-c4e3-4577-b90d-5c2614777c96"}','3b083454151d983f55fd9a62adeca4e40e2c17807e78cfa1a23734919c6e1015');
INSERT INTO "auditentry" VALUES(49,'{"actor":"agent:agent-13","ask":"fde4ef0c-17d9-4cac-84bd-724733bff11f","at":"2026-12-31T09:51:55.645032+00:00","effect":null,"event":"ask.raised","fingerprint":"1feccf0d0e4d54fcb3d0771a3910f67b4df21a2077051a465bc9cecbb65c8617","kind":"question","rule":null,"seq":49,"subject":null,"task":"61707b27-c4e3-4577-b90d-5c2614777c96"}','fefc51e074d6060fd87eae274e77735d2931d653545c0df870a66fad0259e055');
INSERT INTO "auditentry" VALUES(50,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:55.683123+00:00","chat":["discord:1588132590601109531","slack:U0000051"],"email":null,"event":"person.added","groups":[],"name":"approver-14","person":"e72110e0-8cd7-4cdb-aa29-b555027bb2f4","seq":50}','212de247cad21439779178331196cd0d43ea0df30061702fba647ac4f6f18460');
INSERT INTO "auditentry" VALUES(51,'{"actor":"operator","agent":"00b89274-21b8-4657-a470-c910263b72c2","also_in":null,"at":"2026-12-31T09:51:55.707889+00:00","channels":["discord:1588132590731132956","slack:C0000052"],"event":"agent.added","may_ask":null,"name":"agent-15","responsible":"approver-14","seq":51}','8dfef05ab8abee3292c617f0a761363ea532828e2c6b57daa18330ac1c8249ee');
INSERT INTO "auditentry" VALUES(52,'{"actor":"operator","agent":"00b89274-21b8-4657-a470-c910263b72c2","at":"2026-12-31T09:51:55.707889+00:00","event":"token.issued","seq":52,"token":"ab6153ae-0f7b-41bb-9e5f-ba7787164926"}','dc29426631ddf14560c8b8e7312911e1950e6e534635cc093291aa9b640e2dc1');
INSERT INTO "auditentry" VALUES(53,'{"actor":"agent:agent-15","at":"2026-12-31T09:51:55.740101+00:00","event":"run.started","run":"ea6e8b58-abee-4c28-92ce-ab9e57c0a65b","seq":53,"task":"e1d3178a-de43-4704-8971-72f9a0023252"}','ff7393069c2e8ae5584490a8c84652e49ac611ada4665bbb632b982aed91c093');
INSERT INTO "auditentry" VALUES(54,'{"actor":"agent:agent-15","ask":"60afaab5-b2d5-4ad8-a01f-31461440bb19","at":"2026-12-31T09:51:55.806962+00:00","effect":null,"event":"ask.raised","fingerprint":"9bf092399f85e6a9d7e7c1e766d79028dcf2d68e391b97ab30b647adc4fd3d96","kind":"secret","rule":null,"seq":54,"subject":"secret:DB_URL:8ac7cd462f21752954f07ab4064e734017a8935ccb56a124c8104a0e6f77d8fc","task":"e1d3178a-de43-4704-8971-72f9a0023252"}','4f647b30d1d83ec3f0f5145f2906e8b769fef30008e92f2563ddd60b486888bb');
INSERT INTO "auditentry" VALUES(55,'{"actor":"person:approver-14","agent":"00b89274-21b8-4657-a470-c910263b72c2","ask":"60afaab5-b2d5-4ad8-a01f-31461440bb19","at":"2026-12-31T09:51:56.019813+00:00","event":"secret.given","name":"DB_URL","scope":"always","secret":"b2a8ed78-a76b-432d-a708-9dea8625a3de","seq":55,"surface":"slack"}','4d3cfed790313749f9fcc6662f0b71abb821de9c0d9e2a3b09cfc8f8155f1bda');
INSERT INTO "auditentry" VALUES(56,'{"actor":"person:approver-14","answer":"841aa7b398e0bad1a508b4cfa62a9238c7edf70c5df418f6bdaae8422077259d","ask":"60afaab5-b2d5-4ad8-a01f-31461440bb19","at":"2026-12-31T09:51:56.019813+00:00","event":"ask.answered","seq":56,"surface":"slack"}','b04c8608d427d1218d8d8b4e4160af615200c1e72d218b7db3378215dce4f468');
INSERT INTO "auditentry" VALUES(57,'{"actor":"operator","admin":false,"at":"2026-12-31T09:51:56.094603+00:00","chat":["discord:1588132592341745697","slack:U0000062"],"email":null,"event":"person.added","groups":[],"name":"approver-16","person":"6644b89c-d623-4f60-95a4-43ae95d1053e","seq":57}','5962a19f008151ea39e811b95f9eeb018b463443996cf9259a4a3f783398669a');
INSERT INTO "auditentry" VALUES(58,'{"actor":"operator","agent":"54cde7cc-1b33-4e81-b314-1eca65992dd6","also_in":null,"at":"2026-12-31T09:51:56.115191+00:00","channels":["discord:1588132592442408994","slack:C0000063"],"event":"agent.added","may_ask":null,"name":"agent-17","responsible":"approver-16","seq":58}','f35e09a20948d6c438650cc79f4836b4f3856e790f26c51e9e5f923692480df8');
INSERT INTO "auditentry" VALUES(59,'{"actor":"operator","agent":"54cde7cc-1b33-4e81-b314-1eca65992dd6","at":"2026-12-31T09:51:56.115191+00:00","event":"token.issued","seq":59,"token":"160fdb45-0677-44a8-aafb-968fd32bee60"}','2643ee41876285abeb96b34ae10497c59b3d1395319c351a40a9458596b5cc1d');
INSERT INTO "auditentry" VALUES(60,'{"actor":"operator","agent":"54cde7cc-1b33-4e81-b314-1eca65992dd6","at":"2026-12-31T09:51:56.516380+00:00","event":"webhook.changed","seq":60}','221a73a1c3a9ae85123b553a55961e2c72335e0576d563ece8b3367ec3171809');
INSERT INTO "auditentry" VALUES(61,'{"actor":"operator","agent":"54cde7cc-1b33-4e81-b314-1eca65992dd6","also_in":null,"at":"2026-12-31T09:51:56.516380+00:00","channels":["discord:1588132592442408994","slack:C0000063"],"event":"agent.changed","may_ask":null,"name":"agent-17","responsible":"approver-16","seq":61}','5300fc4e58360c93987a986b8f917b779426c8745f6cc6c90204009302c5aa43');
INSERT INTO "auditentry" VALUES(62,'{"actor":"agent:agent-17","ask":"a3ee27e3-6467-4b0b-8387-8032e813f6f6","at":"2026-12-31T09:51:56.963857+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":62,"subject":null,"task":"64697005-e4e8-4f1e-8ade-93ca08c4b18d"}','0f0800998e9c8d9c86ba19bf4ffe32f3c76282429fd3ace24d5789d0dba5b133');
INSERT INTO "auditentry" VALUES(63,'{"actor":"person:approver-16","answer":"10a9fb06dfbec6bbb79c2a015fdf6c12908232a0d4766c3f1c48ff77ba22ca3e","ask":"a3ee27e3-6467-4b0b-8387-8032e813f6f6","at":"2026-12-31T09:51:57.069084+00:00","event":"ask.denied","seq":63,"surface":"slack"}','ababf4777a40d1bee2c6f788f07d1c7eb8006f2eb9abd8f1559886bd01b43c7d');
INSERT INTO "auditentry" VALUES(64,'{"actor":"agent:agent-2","at":"2026-12-31T09:51:57.138881+00:00","event":"run.started","run":"53635945-fb02-4af0-acb1-302c78f4e265","seq":64,"task":"38512851-4315-44f1-8542-9e575a58225d"}','e1b57b47f0ec6725308efe8c3138760b877db9c774c55e5fc76f68841b1dc229');
INSERT INTO "auditentry" VALUES(65,'{"actor":"agent:agent-2","ask":"f980d865-a220-42fd-bd61-2c0f8d20fb00","at":"2026-12-31T09:51:57.177831+00:00","effect":null,"event":"ask.raised","fingerprint":"ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb","kind":"api_key","rule":null,"seq":65,"service":"acme","subject":"key:acme","task":"38512851-4315-44f1-8542-9e575a58225d"}','f77721cf641993c338fa5f1d3e14e5ac16b1bd70d3d2f6488efb86eefcf7da40');
INSERT INTO "auditentry" VALUES(66,'{"actor":"person:approver-1","ask":"f980d865-a220-42fd-bd61-2c0f8d20fb00","at":"2026-12-31T09:51:57.327869+00:00","event":"credential.sealed","seq":66,"surface":"slack"}','9a2cc32ec5c30dfe27c14c355901fbfa8d8ffbef1b513b7b4dddbf11e35cf0cf');
INSERT INTO "auditentry" VALUES(67,'{"actor":"hub","ask":"f980d865-a220-42fd-bd61-2c0f8d20fb00","at":"2026-12-31T09:51:57.389879+00:00","event":"credential.used","host":"127.0.0.1:19413","seq":67,"use":"check"}','dccfa3877bbc8c9737bb8c1ae9a7884916fc9cba8ff176a876a5b5be064fd7b2');
INSERT INTO "auditentry" VALUES(68,'{"actor":"person:approver-1","at":"2026-12-31T09:51:57.410511+00:00","connection":"0581c778-6aae-4811-88e9-a638bddbbec5","event":"connection.made","seq":68,"service":"acme","title":"Acme \u00b7 connected 2026-12-31 09:51 UTC"}','d96ec02871e3e0cb32b407bc45587e8ff11f2655bec8b159fd0a79b8aa49f211');
INSERT INTO "auditentry" VALUES(69,'{"actor":"person:approver-1","agent":"394fdabe-c8bf-44a8-aafd-7761b52899e2","at":"2026-12-31T09:51:57.410511+00:00","connection":"0581c778-6aae-4811-88e9-a638bddbbec5","event":"grant.made","seq":69}','5a3858ef9e9b90d95b8dc52105563cfc95912a69e235ca063abd73323df796f1');
INSERT INTO "auditentry" VALUES(70,'{"actor":"person:approver-1","answer":"12589e89935ba08ef65aaed28233a5268c6eb730bb5047bd3c4d31638e29b9f0","ask":"f980d865-a220-42fd-bd61-2c0f8d20fb00","at":"2026-12-31T09:51:57.410511+00:00","event":"ask.answered","seq":70,"surface":"slack"}','ce979f915282f690d378cfcde54d0aaf343024a03b08dd2bfe4654ecb18e7623');
INSERT INTO "auditentry" VALUES(71,'{"actor":"agent:agent-2","ask":"da5350b0-0797-40f4-b36e-e6dd5fabca8a","at":"2026-12-31T09:51:57.471642+00:00","effect":null,"event":"ask.raised","fingerprint":"18b099758c38e556ded1dca2ae4de8500a2417cd01b065e46bf2b62ea50e0bc7","kind":"approval","rule":null,"seq":71,"subject":null,"task":"d3ba64e7-5a4c-4fc0-8dd6-47f722eee865"}','7877939c55fe19999411541426110da17a39a06a469bd596893ef7e0d9871b77');
INSERT INTO "auditentry" VALUES(72,'{"actor":"agent:agent-2","ask":"53938f2d-ab09-4cc2-986f-7dede2aa602c","at":"2026-12-31T09:51:57.508184+00:00","effect":null,"event":"ask.raised","fingerprint":"88bc1c941c5473c830ed051ed70c54b6b34196a1f031f1a4801f396eea3900a2","kind":"question","rule":null,"seq":72,"subject":null,"task":"d3ba64e7-5a4c-4fc0-8dd6-47f722eee865"}','0d758502e41843a6383991ae74ebd10a1434da9b9bc3e30eff70e8462fb43d35');
INSERT INTO "auditentry" VALUES(73,'{"actor":"agent:agent-2","ask":"6a23bbb7-5006-4c7f-90db-19f42476462f","at":"2026-12-31T09:52:01.263110+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":73,"subject":null,"task":"d3ba64e7-5a4c-4fc0-8dd6-47f722eee865"}','ef120052afe0463a0e4786b2bb938f8ec9a51592b2a9fc1edf7612baf2cfa675');
CREATE TABLE audithead (
	hash VARCHAR NOT NULL, 
	seq BIGINT NOT NULL, 
	CONSTRAINT pk_audithead PRIMARY KEY (hash)
);
INSERT INTO "audithead" VALUES('ef120052afe0463a0e4786b2bb938f8ec9a51592b2a9fc1edf7612baf2cfa675',73);
CREATE TABLE auditname (
	seq BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	record_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	service VARCHAR, 
	CONSTRAINT pk_auditname PRIMARY KEY (seq)
);
INSERT INTO "auditname" VALUES(1,'person','9d954351-0325-42bf-a8e5-26211f1d885f','owner',NULL);
INSERT INTO "auditname" VALUES(2,'agent','5fbf031d-c40e-485b-9ba7-79a1c8e4d5e9','first-agent',NULL);
INSERT INTO "auditname" VALUES(4,'person','8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b','approver-1',NULL);
INSERT INTO "auditname" VALUES(5,'agent','394fdabe-c8bf-44a8-aafd-7761b52899e2','agent-2',NULL);
INSERT INTO "auditname" VALUES(7,'person','e3025b8b-f38c-48a2-83a1-2b312addf84c','approver-3',NULL);
INSERT INTO "auditname" VALUES(8,'agent','81092419-f71e-4fd8-8aa1-71f9d215de4c','agent-4',NULL);
INSERT INTO "auditname" VALUES(17,'person','787753e8-564c-4fc5-a811-edd1f0ebceed','approver-5',NULL);
INSERT INTO "auditname" VALUES(18,'agent','2711603d-a822-4723-9dc5-aeda5d415542','agent-6',NULL);
INSERT INTO "auditname" VALUES(24,'connection','27a61ff7-6416-4cde-8524-08b6df80b58d','Acme · connected 2026-12-31 09:51 UTC','acme');
INSERT INTO "auditname" VALUES(27,'person','1a9ad6fa-84eb-4d5c-9fda-d45884208574','approver-8',NULL);
INSERT INTO "auditname" VALUES(29,'agent','0f8e967f-3799-4550-8f74-d43274480ecf','agent-9',NULL);
INSERT INTO "auditname" VALUES(37,'person','02949a7e-b9b4-4fef-b108-3906ed97a7dc','approver-10',NULL);
INSERT INTO "auditname" VALUES(38,'agent','61f99986-0113-47b1-b05d-9f452db75c3f','agent-11',NULL);
INSERT INTO "auditname" VALUES(44,'person','33ec71b9-d3ed-436c-b497-5a25c94dd069','approver-12',NULL);
INSERT INTO "auditname" VALUES(45,'agent','4611f5eb-c902-497f-b5c8-af09255a34bb','agent-13',NULL);
INSERT INTO "auditname" VALUES(50,'person','e72110e0-8cd7-4cdb-aa29-b555027bb2f4','approver-14',NULL);
INSERT INTO "auditname" VALUES(51,'agent','00b89274-21b8-4657-a470-c910263b72c2','agent-15',NULL);
INSERT INTO "auditname" VALUES(57,'person','6644b89c-d623-4f60-95a4-43ae95d1053e','approver-16',NULL);
INSERT INTO "auditname" VALUES(58,'agent','54cde7cc-1b33-4e81-b314-1eca65992dd6','agent-17',NULL);
INSERT INTO "auditname" VALUES(68,'connection','0581c778-6aae-4811-88e9-a638bddbbec5','Acme · connected 2026-12-31 09:51 UTC','acme');
CREATE TABLE audittag (
	tag BIGINT NOT NULL, 
	seq BIGINT NOT NULL, 
	CONSTRAINT pk_audittag PRIMARY KEY (tag, seq)
)
 WITHOUT ROWID

;
INSERT INTO "audittag" VALUES(-8340334112130579498,29);
INSERT INTO "audittag" VALUES(-8340334112130579498,30);
INSERT INTO "audittag" VALUES(-8340334112130579498,31);
INSERT INTO "audittag" VALUES(-8340334112130579498,32);
INSERT INTO "audittag" VALUES(-8340334112130579498,33);
INSERT INTO "audittag" VALUES(-8340334112130579498,34);
INSERT INTO "audittag" VALUES(-8340334112130579498,35);
INSERT INTO "audittag" VALUES(-8340334112130579498,36);
INSERT INTO "audittag" VALUES(-8328526075750041353,6);
INSERT INTO "audittag" VALUES(-7496879743091013720,68);
INSERT INTO "audittag" VALUES(-7496879743091013720,69);
INSERT INTO "audittag" VALUES(-7496879743091013720,70);
INSERT INTO "audittag" VALUES(-7211939600394049990,32);
INSERT INTO "audittag" VALUES(-7211939600394049990,34);
INSERT INTO "audittag" VALUES(-7114372330748462921,72);
INSERT INTO "audittag" VALUES(-7042694379597079576,40);
INSERT INTO "audittag" VALUES(-7042694379597079576,41);
INSERT INTO "audittag" VALUES(-6607701862609033380,39);
INSERT INTO "audittag" VALUES(-6457096661904962000,21);
INSERT INTO "audittag" VALUES(-6052987189379949692,13);
INSERT INTO "audittag" VALUES(-6052987189379949692,14);
INSERT INTO "audittag" VALUES(-6003358672709598672,62);
INSERT INTO "audittag" VALUES(-6003358672709598672,63);
INSERT INTO "audittag" VALUES(-5464433431390108690,53);
INSERT INTO "audittag" VALUES(-5274609329813992325,2);
INSERT INTO "audittag" VALUES(-5274609329813992325,3);
INSERT INTO "audittag" VALUES(-5146043512858369155,8);
INSERT INTO "audittag" VALUES(-5146043512858369155,9);
INSERT INTO "audittag" VALUES(-5146043512858369155,10);
INSERT INTO "audittag" VALUES(-5146043512858369155,11);
INSERT INTO "audittag" VALUES(-5146043512858369155,12);
INSERT INTO "audittag" VALUES(-5146043512858369155,13);
INSERT INTO "audittag" VALUES(-5146043512858369155,14);
INSERT INTO "audittag" VALUES(-5146043512858369155,15);
INSERT INTO "audittag" VALUES(-5146043512858369155,16);
INSERT INTO "audittag" VALUES(-5142534420499292143,35);
INSERT INTO "audittag" VALUES(-5142534420499292143,36);
INSERT INTO "audittag" VALUES(-4199154703754627187,31);
INSERT INTO "audittag" VALUES(-4099459476101525701,57);
INSERT INTO "audittag" VALUES(-4099459476101525701,58);
INSERT INTO "audittag" VALUES(-4099459476101525701,61);
INSERT INTO "audittag" VALUES(-4099459476101525701,63);
INSERT INTO "audittag" VALUES(-3894880605068540512,19);
INSERT INTO "audittag" VALUES(-3811172543423612909,62);
INSERT INTO "audittag" VALUES(-3811172543423612909,63);
INSERT INTO "audittag" VALUES(-3289649503175473855,13);
INSERT INTO "audittag" VALUES(-3289649503175473855,14);
INSERT INTO "audittag" VALUES(-3064511576391749538,15);
INSERT INTO "audittag" VALUES(-3064511576391749538,16);
INSERT INTO "audittag" VALUES(-2960399711072152860,35);
INSERT INTO "audittag" VALUES(-2960399711072152860,36);
INSERT INTO "audittag" VALUES(-1824137275466971752,40);
INSERT INTO "audittag" VALUES(-1824137275466971752,41);
INSERT INTO "audittag" VALUES(-1545899237090027014,49);
INSERT INTO "audittag" VALUES(-1151503745390403484,65);
INSERT INTO "audittag" VALUES(-1023975183535846938,45);
INSERT INTO "audittag" VALUES(-1023975183535846938,46);
INSERT INTO "audittag" VALUES(-1023975183535846938,47);
INSERT INTO "audittag" VALUES(-1023975183535846938,48);
INSERT INTO "audittag" VALUES(-1023975183535846938,49);
INSERT INTO "audittag" VALUES(-1010989080392152373,51);
INSERT INTO "audittag" VALUES(-1010989080392152373,52);
INSERT INTO "audittag" VALUES(-1010989080392152373,53);
INSERT INTO "audittag" VALUES(-1010989080392152373,54);
INSERT INTO "audittag" VALUES(-1010989080392152373,55);
INSERT INTO "audittag" VALUES(-1010989080392152373,56);
INSERT INTO "audittag" VALUES(-839414202649153450,50);
INSERT INTO "audittag" VALUES(-839414202649153450,51);
INSERT INTO "audittag" VALUES(-839414202649153450,55);
INSERT INTO "audittag" VALUES(-839414202649153450,56);
INSERT INTO "audittag" VALUES(-741715528461332813,15);
INSERT INTO "audittag" VALUES(-741715528461332813,16);
INSERT INTO "audittag" VALUES(-617579443775800063,55);
INSERT INTO "audittag" VALUES(-123705178717579511,1);
INSERT INTO "audittag" VALUES(-123705178717579511,2);
INSERT INTO "audittag" VALUES(-92845121420474717,53);
INSERT INTO "audittag" VALUES(-92845121420474717,54);
INSERT INTO "audittag" VALUES(-92845121420474717,55);
INSERT INTO "audittag" VALUES(-92845121420474717,56);
INSERT INTO "audittag" VALUES(294986968694227240,71);
INSERT INTO "audittag" VALUES(1032779169014839925,21);
INSERT INTO "audittag" VALUES(1032779169014839925,22);
INSERT INTO "audittag" VALUES(1032779169014839925,23);
INSERT INTO "audittag" VALUES(1032779169014839925,24);
INSERT INTO "audittag" VALUES(1032779169014839925,25);
INSERT INTO "audittag" VALUES(1032779169014839925,26);
INSERT INTO "audittag" VALUES(1032779169014839925,28);
INSERT INTO "audittag" VALUES(1032779169014839925,32);
INSERT INTO "audittag" VALUES(1032779169014839925,33);
INSERT INTO "audittag" VALUES(1032779169014839925,34);
INSERT INTO "audittag" VALUES(1032779169014839925,35);
INSERT INTO "audittag" VALUES(1032779169014839925,36);
INSERT INTO "audittag" VALUES(1032779169014839925,65);
INSERT INTO "audittag" VALUES(1032779169014839925,66);
INSERT INTO "audittag" VALUES(1032779169014839925,67);
INSERT INTO "audittag" VALUES(1032779169014839925,68);
INSERT INTO "audittag" VALUES(1032779169014839925,69);
INSERT INTO "audittag" VALUES(1032779169014839925,70);
INSERT INTO "audittag" VALUES(1171753217767396668,64);
INSERT INTO "audittag" VALUES(1231571611495101500,47);
INSERT INTO "audittag" VALUES(1330133527429171857,71);
INSERT INTO "audittag" VALUES(1658947218048304110,65);
INSERT INTO "audittag" VALUES(1658947218048304110,66);
INSERT INTO "audittag" VALUES(1658947218048304110,67);
INSERT INTO "audittag" VALUES(1658947218048304110,70);
INSERT INTO "audittag" VALUES(1957571751151566485,54);
INSERT INTO "audittag" VALUES(1957571751151566485,55);
INSERT INTO "audittag" VALUES(1957571751151566485,56);
INSERT INTO "audittag" VALUES(2094172961983438791,71);
INSERT INTO "audittag" VALUES(2094172961983438791,72);
INSERT INTO "audittag" VALUES(2140027806681503906,31);
INSERT INTO "audittag" VALUES(2140027806681503906,32);
INSERT INTO "audittag" VALUES(2140027806681503906,34);
INSERT INTO "audittag" VALUES(2757439415077841740,24);
INSERT INTO "audittag" VALUES(2757439415077841740,25);
INSERT INTO "audittag" VALUES(2757439415077841740,26);
INSERT INTO "audittag" VALUES(2757439415077841740,28);
INSERT INTO "audittag" VALUES(2757439415077841740,32);
INSERT INTO "audittag" VALUES(2757439415077841740,33);
INSERT INTO "audittag" VALUES(2757439415077841740,34);
INSERT INTO "audittag" VALUES(2757439415077841740,35);
INSERT INTO "audittag" VALUES(2757439415077841740,36);
INSERT INTO "audittag" VALUES(3018711670967232723,44);
INSERT INTO "audittag" VALUES(3018711670967232723,45);
INSERT INTO "audittag" VALUES(3018711670967232723,48);
INSERT INTO "audittag" VALUES(3028524025200743637,52);
INSERT INTO "audittag" VALUES(3437757430204504978,18);
INSERT INTO "audittag" VALUES(3437757430204504978,19);
INSERT INTO "audittag" VALUES(3437757430204504978,20);
INSERT INTO "audittag" VALUES(3437757430204504978,21);
INSERT INTO "audittag" VALUES(3437757430204504978,22);
INSERT INTO "audittag" VALUES(3437757430204504978,23);
INSERT INTO "audittag" VALUES(3437757430204504978,25);
INSERT INTO "audittag" VALUES(3437757430204504978,26);
INSERT INTO "audittag" VALUES(3442219485221844573,59);
INSERT INTO "audittag" VALUES(3658930770259857998,58);
INSERT INTO "audittag" VALUES(3658930770259857998,59);
INSERT INTO "audittag" VALUES(3658930770259857998,60);
INSERT INTO "audittag" VALUES(3658930770259857998,61);
INSERT INTO "audittag" VALUES(3658930770259857998,62);
INSERT INTO "audittag" VALUES(3658930770259857998,63);
INSERT INTO "audittag" VALUES(3829886169241509474,40);
INSERT INTO "audittag" VALUES(3829886169241509474,41);
INSERT INTO "audittag" VALUES(3829886169241509474,42);
INSERT INTO "audittag" VALUES(4168574234797852580,21);
INSERT INTO "audittag" VALUES(4168574234797852580,22);
INSERT INTO "audittag" VALUES(4168574234797852580,23);
INSERT INTO "audittag" VALUES(4168574234797852580,26);
INSERT INTO "audittag" VALUES(4504723502586976793,32);
INSERT INTO "audittag" VALUES(4861594689768146054,47);
INSERT INTO "audittag" VALUES(4861594689768146054,48);
INSERT INTO "audittag" VALUES(4861594689768146054,49);
INSERT INTO "audittag" VALUES(5550038688932589048,64);
INSERT INTO "audittag" VALUES(5550038688932589048,65);
INSERT INTO "audittag" VALUES(5550038688932589048,66);
INSERT INTO "audittag" VALUES(5550038688932589048,67);
INSERT INTO "audittag" VALUES(5550038688932589048,70);
INSERT INTO "audittag" VALUES(5556417655788459698,54);
INSERT INTO "audittag" VALUES(5963155430260414050,49);
INSERT INTO "audittag" VALUES(6038071617797171636,37);
INSERT INTO "audittag" VALUES(6038071617797171636,38);
INSERT INTO "audittag" VALUES(6038071617797171636,41);
INSERT INTO "audittag" VALUES(6038071617797171636,42);
INSERT INTO "audittag" VALUES(6038071617797171636,43);
INSERT INTO "audittag" VALUES(6400896000851067337,5);
INSERT INTO "audittag" VALUES(6400896000851067337,6);
INSERT INTO "audittag" VALUES(6400896000851067337,64);
INSERT INTO "audittag" VALUES(6400896000851067337,65);
INSERT INTO "audittag" VALUES(6400896000851067337,66);
INSERT INTO "audittag" VALUES(6400896000851067337,67);
INSERT INTO "audittag" VALUES(6400896000851067337,69);
INSERT INTO "audittag" VALUES(6400896000851067337,70);
INSERT INTO "audittag" VALUES(6400896000851067337,71);
INSERT INTO "audittag" VALUES(6400896000851067337,72);
INSERT INTO "audittag" VALUES(6520736082696300536,17);
INSERT INTO "audittag" VALUES(6520736082696300536,18);
INSERT INTO "audittag" VALUES(6520736082696300536,22);
INSERT INTO "audittag" VALUES(6520736082696300536,24);
INSERT INTO "audittag" VALUES(6520736082696300536,25);
INSERT INTO "audittag" VALUES(6520736082696300536,26);
INSERT INTO "audittag" VALUES(6725709806034402586,20);
INSERT INTO "audittag" VALUES(6730260922951463990,3);
INSERT INTO "audittag" VALUES(6818987616013797090,20);
INSERT INTO "audittag" VALUES(6818987616013797090,21);
INSERT INTO "audittag" VALUES(6818987616013797090,22);
INSERT INTO "audittag" VALUES(6818987616013797090,23);
INSERT INTO "audittag" VALUES(6818987616013797090,26);
INSERT INTO "audittag" VALUES(6952897856653954197,7);
INSERT INTO "audittag" VALUES(6952897856653954197,8);
INSERT INTO "audittag" VALUES(6952897856653954197,12);
INSERT INTO "audittag" VALUES(6952897856653954197,14);
INSERT INTO "audittag" VALUES(6952897856653954197,16);
INSERT INTO "audittag" VALUES(7232965919985535897,38);
INSERT INTO "audittag" VALUES(7232965919985535897,39);
INSERT INTO "audittag" VALUES(7232965919985535897,40);
INSERT INTO "audittag" VALUES(7232965919985535897,41);
INSERT INTO "audittag" VALUES(7232965919985535897,42);
INSERT INTO "audittag" VALUES(7232965919985535897,43);
INSERT INTO "audittag" VALUES(7303221292931622705,46);
INSERT INTO "audittag" VALUES(7882562832657425180,62);
INSERT INTO "audittag" VALUES(7882562832657425180,63);
INSERT INTO "audittag" VALUES(7884468780764221392,11);
INSERT INTO "audittag" VALUES(7884468780764221392,12);
INSERT INTO "audittag" VALUES(7884468780764221392,13);
INSERT INTO "audittag" VALUES(7884468780764221392,14);
INSERT INTO "audittag" VALUES(7884468780764221392,15);
INSERT INTO "audittag" VALUES(7884468780764221392,16);
INSERT INTO "audittag" VALUES(7888041559897215303,10);
INSERT INTO "audittag" VALUES(8026458650438012732,35);
INSERT INTO "audittag" VALUES(8026458650438012732,36);
INSERT INTO "audittag" VALUES(8047820854792875737,30);
INSERT INTO "audittag" VALUES(8162952186355131476,4);
INSERT INTO "audittag" VALUES(8162952186355131476,5);
INSERT INTO "audittag" VALUES(8162952186355131476,66);
INSERT INTO "audittag" VALUES(8162952186355131476,68);
INSERT INTO "audittag" VALUES(8162952186355131476,69);
INSERT INTO "audittag" VALUES(8162952186355131476,70);
INSERT INTO "audittag" VALUES(8260726752614096289,72);
INSERT INTO "audittag" VALUES(8519463913932083946,11);
INSERT INTO "audittag" VALUES(8519463913932083946,12);
INSERT INTO "audittag" VALUES(8746599108501744492,27);
INSERT INTO "audittag" VALUES(8746599108501744492,29);
INSERT INTO "audittag" VALUES(8746599108501744492,33);
INSERT INTO "audittag" VALUES(8746599108501744492,34);
INSERT INTO "audittag" VALUES(8746599108501744492,36);
INSERT INTO "audittag" VALUES(9062994079270521118,47);
INSERT INTO "audittag" VALUES(9137689913332146511,11);
INSERT INTO "audittag" VALUES(9137689913332146511,12);
CREATE TABLE audittext (
	seq INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	words VARCHAR NOT NULL, 
	title VARCHAR, 
	CONSTRAINT pk_audittext PRIMARY KEY (seq)
);
INSERT INTO "audittext" VALUES(1,739981,'the operator added owner. admin: yes. person.added',NULL);
INSERT INTO "audittext" VALUES(2,739981,'the operator added the agent first-agent. owner is responsible. agent.added',NULL);
INSERT INTO "audittext" VALUES(3,739981,'the operator issued a token for first-agent. token.issued',NULL);
INSERT INTO "audittext" VALUES(4,739981,'the operator added approver-1. chat: discord:1588132568438407169, slack:u0000001. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(5,739981,'the operator added the agent agent-2. approver-1 is responsible. channels: discord:1588132571223425026, slack:c0000002. agent.added',NULL);
INSERT INTO "audittext" VALUES(6,739981,'the operator issued a token for agent-2. token.issued',NULL);
INSERT INTO "audittext" VALUES(7,739981,'the operator added approver-3. chat: discord:1588132576055263235, slack:u0000003. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(8,739981,'the operator added the agent agent-4. approver-3 is responsible. channels: discord:1588132576210452484, slack:c0000004. agent.added',NULL);
INSERT INTO "audittext" VALUES(9,739981,'the operator set the rules of agent-4: #1: deny. rules.changed',NULL);
INSERT INTO "audittext" VALUES(10,739981,'the operator issued a token for agent-4. token.issued',NULL);
INSERT INTO "audittext" VALUES(11,739981,'agent-4 raised  on the task “t”. change ask.raised approval','“run `git commit -m a`”');
INSERT INTO "audittext" VALUES(12,739981,'approver-3 approved  for agent-4 in slack. ask.approved','“run `git commit -m a`”');
INSERT INTO "audittext" VALUES(13,739981,'agent-4 raised  on the task “t”. destructive ask.raised approval','“run `rm -rf data`”');
INSERT INTO "audittext" VALUES(14,739981,'approver-3 denied  for agent-4 in slack. ask.denied','“run `rm -rf data`”');
INSERT INTO "audittext" VALUES(15,739981,'agent-4 raised  on the task “t”. change ask.raised approval','“run `npm test`”');
INSERT INTO "audittext" VALUES(16,739981,'approver-3 approved  for agent-4 in slack. ask.approved','“run `npm test`”');
INSERT INTO "audittext" VALUES(17,739981,'the operator added approver-5. chat: discord:1588132580111155209, slack:u0000017. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(18,739981,'the operator added the agent agent-6. approver-5 is responsible. channels: discord:1588132580211818506, slack:c0000018. agent.added',NULL);
INSERT INTO "audittext" VALUES(19,739981,'the operator issued a token for agent-6. token.issued',NULL);
INSERT INTO "audittext" VALUES(20,739981,'agent-6 started a run of the task “task”. run.started',NULL);
INSERT INTO "audittext" VALUES(21,739981,'agent-6 raised  on the task “task”. ask.raised api_key acme','“connect acme”');
INSERT INTO "audittext" VALUES(22,739981,'approver-5 gave a key on  for agent-6 in slack. credential.sealed acme','“connect acme”');
INSERT INTO "audittext" VALUES(23,739981,'the hub checked a key at 127.0.0.1:19413 for . credential.used acme agent-6','“connect acme”');
INSERT INTO "audittext" VALUES(24,739981,'approver-5 connected acme · connected 2026-12-31 09:51 utc. connection.made',NULL);
INSERT INTO "audittext" VALUES(25,739981,'approver-5 let agent-6 use acme · connected 2026-12-31 09:51 utc. grant.made',NULL);
INSERT INTO "audittext" VALUES(26,739981,'approver-5 answered  for agent-6 in slack. ask.answered acme','“connect acme”');
INSERT INTO "audittext" VALUES(27,739981,'the operator added approver-8. groups: group-7. chat: discord:1588132582313164813, slack:u0000025. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(28,739981,'the operator shared acme · connected 2026-12-31 09:51 utc with the group group-7. connection.shared',NULL);
INSERT INTO "audittext" VALUES(29,739981,'the operator added the agent agent-9. approver-8 is responsible. channels: discord:1588132584859107342, slack:c0000026. agent.added',NULL);
INSERT INTO "audittext" VALUES(30,739981,'the operator issued a token for agent-9. token.issued',NULL);
INSERT INTO "audittext" VALUES(31,739981,'agent-9 started a run of the task “task”. run.started',NULL);
INSERT INTO "audittext" VALUES(32,739981,'agent-9 raised  on the task “task”. ask.raised api_key acme','“connect acme”');
INSERT INTO "audittext" VALUES(33,739981,'approver-8 let agent-9 use acme · connected 2026-12-31 09:51 utc. grant.made',NULL);
INSERT INTO "audittext" VALUES(34,739981,'approver-8 answered  for agent-9 in slack. ask.answered acme','“connect acme”');
INSERT INTO "audittext" VALUES(35,739981,'agent-9 raised  on the task “general”. destructive ask.raised approval acme','“acme: delete /1”');
INSERT INTO "audittext" VALUES(36,739981,'approver-8 approved  for agent-9 in slack. ask.approved acme','“acme: delete /1”');
INSERT INTO "audittext" VALUES(37,739981,'the operator added approver-10. chat: discord:1588132586536828947, slack:u0000035. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(38,739981,'the operator added the agent agent-11. approver-10 is responsible. channels: discord:1588132586708795412, slack:c0000036. agent.added',NULL);
INSERT INTO "audittext" VALUES(39,739981,'the operator issued a token for agent-11. token.issued',NULL);
INSERT INTO "audittext" VALUES(40,739981,'agent-11 raised  on the task “t”. ask.raised approval','“deploy?”');
INSERT INTO "audittext" VALUES(41,739981,'approver-10 approved  for agent-11 in slack. ask.approved','“deploy?”');
INSERT INTO "audittext" VALUES(42,739981,'approver-10 stopped the task “t” of agent-11. task.stopped',NULL);
INSERT INTO "audittext" VALUES(43,739981,'approver-10 stopped agent-11. agent.stopped',NULL);
INSERT INTO "audittext" VALUES(44,739981,'the operator added approver-12. chat: discord:1588132588537511959, slack:u0000045. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(45,739981,'the operator added the agent agent-13. approver-12 is responsible. channels: discord:1588132588617203736, slack:c0000046. agent.added',NULL);
INSERT INTO "audittext" VALUES(46,739981,'the operator issued a token for agent-13. token.issued',NULL);
INSERT INTO "audittext" VALUES(47,739981,'agent-13 raised  on the task “t”. ask.raised approval','“deploy?”');
INSERT INTO "audittext" VALUES(48,739981,'approver-12 wrote to agent-13 on the task “t”. task.message',NULL);
INSERT INTO "audittext" VALUES(49,739981,'agent-13 raised  on the task “t”. ask.raised question','“why?”');
INSERT INTO "audittext" VALUES(50,739981,'the operator added approver-14. chat: discord:1588132590601109531, slack:u0000051. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(51,739981,'the operator added the agent agent-15. approver-14 is responsible. channels: discord:1588132590731132956, slack:c0000052. agent.added',NULL);
INSERT INTO "audittext" VALUES(52,739981,'the operator issued a token for agent-15. token.issued',NULL);
INSERT INTO "audittext" VALUES(53,739981,'agent-15 started a run of the task “task”. run.started',NULL);
INSERT INTO "audittext" VALUES(54,739981,'agent-15 raised  on the task “task”. ask.raised secret','“give the agent db_url”');
INSERT INTO "audittext" VALUES(55,739981,'approver-14 gave agent-15 the secret db_url (always), on . secret.given slack','“give the agent db_url”');
INSERT INTO "audittext" VALUES(56,739981,'approver-14 answered  for agent-15 in slack. ask.answered','“give the agent db_url”');
INSERT INTO "audittext" VALUES(57,739981,'the operator added approver-16. chat: discord:1588132592341745697, slack:u0000062. admin: no. person.added',NULL);
INSERT INTO "audittext" VALUES(58,739981,'the operator added the agent agent-17. approver-16 is responsible. channels: discord:1588132592442408994, slack:c0000063. agent.added',NULL);
INSERT INTO "audittext" VALUES(59,739981,'the operator issued a token for agent-17. token.issued',NULL);
INSERT INTO "audittext" VALUES(60,739981,'the operator changed the webhook of agent-17. webhook.changed',NULL);
INSERT INTO "audittext" VALUES(61,739981,'the operator changed the agent agent-17. approver-16 is responsible. channels: discord:1588132592442408994, slack:c0000063. agent.changed',NULL);
INSERT INTO "audittext" VALUES(62,739981,'agent-17 raised  on the task “general”. ask.raised approval','“deploy?”');
INSERT INTO "audittext" VALUES(63,739981,'approver-16 denied  for agent-17 in slack. ask.denied','“deploy?”');
INSERT INTO "audittext" VALUES(64,739981,'agent-2 started a run of the task “task”. run.started',NULL);
INSERT INTO "audittext" VALUES(65,739981,'agent-2 raised  on the task “task”. ask.raised api_key acme','“connect acme”');
INSERT INTO "audittext" VALUES(66,739981,'approver-1 gave a key on  for agent-2 in slack. credential.sealed acme','“connect acme”');
INSERT INTO "audittext" VALUES(67,739981,'the hub checked a key at 127.0.0.1:19413 for . credential.used acme agent-2','“connect acme”');
INSERT INTO "audittext" VALUES(68,739981,'approver-1 connected acme · connected 2026-12-31 09:51 utc. connection.made',NULL);
INSERT INTO "audittext" VALUES(69,739981,'approver-1 let agent-2 use acme · connected 2026-12-31 09:51 utc. grant.made',NULL);
INSERT INTO "audittext" VALUES(70,739981,'approver-1 answered  for agent-2 in slack. ask.answered acme','“connect acme”');
INSERT INTO "audittext" VALUES(71,739981,'agent-2 raised  on the task “general”. ask.raised approval','“deploy?”');
INSERT INTO "audittext" VALUES(72,739981,'agent-2 raised  on the task “general”. ask.raised question','“which region?”');
CREATE TABLE boardkey (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	bridge_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	expires_at DATETIME, 
	state VARCHAR NOT NULL, 
	CONSTRAINT pk_boardkey PRIMARY KEY (id), 
	CONSTRAINT fk_boardkey_bridge_id FOREIGN KEY(bridge_id) REFERENCES bridge (id), 
	CONSTRAINT fk_boardkey_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_boardkey_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id), 
	CONSTRAINT uq_boardkey_bridge_id_person_id UNIQUE (bridge_id, person_id)
);
CREATE TABLE bridge (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	url VARCHAR NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	CONSTRAINT pk_bridge PRIMARY KEY (id), 
	CONSTRAINT fk_bridge_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT uq_bridge_url UNIQUE (url)
);
CREATE TABLE build (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	connection_id VARCHAR NOT NULL, 
	note_id VARCHAR NOT NULL, 
	"order" JSON NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	progress JSON NOT NULL, 
	tokens INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	memory JSON, 
	result JSON, 
	collected BOOLEAN NOT NULL, 
	CONSTRAINT pk_build PRIMARY KEY (id), 
	CONSTRAINT fk_build_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_build_note_id FOREIGN KEY(note_id) REFERENCES note (id), 
	CONSTRAINT fk_build_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
CREATE TABLE bundle (
	package VARCHAR NOT NULL, 
	code VARCHAR NOT NULL, 
	CONSTRAINT pk_bundle PRIMARY KEY (package)
);
CREATE TABLE clientauthorization (
	id VARCHAR NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	client_id VARCHAR NOT NULL, 
	client_name VARCHAR NOT NULL, 
	redirect_uri VARCHAR NOT NULL, 
	resource VARCHAR NOT NULL, 
	code_digest VARCHAR NOT NULL, 
	code_challenge VARCHAR NOT NULL, 
	family_digest VARCHAR, 
	refresh_digest VARCHAR, 
	previous_digest VARCHAR, 
	salt VARCHAR, 
	task_key VARCHAR, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	redeemed_at DATETIME, 
	refreshed_at DATETIME, 
	used_at DATETIME, 
	CONSTRAINT pk_clientauthorization PRIMARY KEY (id), 
	CONSTRAINT fk_clientauthorization_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_clientauthorization_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_clientauthorization_code_digest UNIQUE (code_digest), 
	CONSTRAINT uq_clientauthorization_family_digest UNIQUE (family_digest)
);
CREATE TABLE connection (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	service VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	offered_hosts JSON NOT NULL, 
	access JSON NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	checked BOOLEAN NOT NULL, 
	setup VARCHAR, docs_url VARCHAR, last_used_at DATETIME, oauth JSON, scopes JSON, refreshing_until DATETIME, lapsed BOOLEAN DEFAULT 0 NOT NULL, login JSON, checked_at DATETIME, account VARCHAR, given_by_id VARCHAR, nickname VARCHAR, shared_with JSON, store_references JSON, tools_changed_at DATETIME, 
	CONSTRAINT pk_connection PRIMARY KEY (id), 
	CONSTRAINT fk_connection_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_connection_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id)
);
INSERT INTO "connection" VALUES('27a61ff7-6416-4cde-8524-08b6df80b58d','2026-12-31 09:51:53.589881','acme','Acme','787753e8-564c-4fc5-a811-edd1f0ebceed','["127.0.0.1:19413"]','{"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}','e5be8990-cb30-4ee6-9bb9-bf48d9f0789d',1,NULL,NULL,NULL,'null','null',NULL,0,'null','2026-12-31 09:51:53.589881',NULL,NULL,NULL,'["group-7"]','null',NULL);
INSERT INTO "connection" VALUES('0581c778-6aae-4811-88e9-a638bddbbec5','2026-12-31 09:51:57.410511','acme','Acme','8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b','["127.0.0.1:19413"]','{"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}','8d9a8986-2afd-40d7-9f6b-b2fc4e83a8fe',1,NULL,NULL,NULL,'null','null',NULL,0,'null','2026-12-31 09:51:57.410511',NULL,NULL,NULL,'null','null',NULL);
CREATE TABLE datakey (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	wrapped BLOB NOT NULL, 
	CONSTRAINT pk_datakey PRIMARY KEY (id)
);
INSERT INTO "datakey" VALUES('ec4c6229-0767-4fcb-ac1d-536c177e7c66','2026-12-31 09:51:49.143125',X'0193509017D65AA48C9D657FA2410FF1337AE0A6DE698AC44BEA8996A3F701E78218E9DBF64011A5ADFE0D41B7524D08A7D237D02265CBB29A50F0C5728CE1C0EE2C4B528A2B23851AAFDE5CC2');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE denial (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	undone BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_denial PRIMARY KEY (task_id, "key", ask_id), 
	CONSTRAINT fk_denial_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_denial_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id)
);
INSERT INTO "denial" VALUES('cf03e5e1-e936-45c6-b4fe-131831d97d0f','action:ed17467a1711183b7f74b66c1d2274be9f99c80e4fe4b4c743a3a7c8036886b4','52389fe1-0ed4-44a4-ad85-aa5cef724839',0);
INSERT INTO "denial" VALUES('cf03e5e1-e936-45c6-b4fe-131831d97d0f','3931e8b6b5f552222c5534f00cee2dc2107fb03343404564f8b51f69e5a870e4','52389fe1-0ed4-44a4-ad85-aa5cef724839',0);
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
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE fact (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_fact PRIMARY KEY (name)
);
INSERT INTO "fact" VALUES('origin','http://127.0.0.1:42167');
CREATE TABLE file (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	media_type VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT pk_file PRIMARY KEY (id), 
	CONSTRAINT fk_file_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id)
);
INSERT INTO "file" VALUES('f54a7c98-7b6d-41ae-b5c6-533b396b5235','2026-12-31 09:51:55.319496','4611f5eb-c902-497f-b5c8-af09255a34bb','ci.log','text/plain',6);
CREATE TABLE filecontent (
	file_id VARCHAR NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_filecontent PRIMARY KEY (file_id), 
	CONSTRAINT fk_filecontent_file_id FOREIGN KEY(file_id) REFERENCES file (id)
);
INSERT INTO "filecontent" VALUES('f54a7c98-7b6d-41ae-b5c6-533b396b5235',X'706173736564');
CREATE TABLE grant (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	connection_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	facts JSON NOT NULL, may_build BOOLEAN DEFAULT 0 NOT NULL, promoted JSON, 
	CONSTRAINT pk_grant PRIMARY KEY (id), 
	CONSTRAINT fk_grant_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_grant_connection_id FOREIGN KEY(connection_id) REFERENCES connection (id), 
	CONSTRAINT fk_grant_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_grant_agent_id_connection_id UNIQUE (agent_id, connection_id)
);
INSERT INTO "grant" VALUES('8064462a-614d-432c-b17d-3358e783a93e','2026-12-31 09:51:53.589881','2711603d-a822-4723-9dc5-aeda5d415542','27a61ff7-6416-4cde-8524-08b6df80b58d','787753e8-564c-4fc5-a811-edd1f0ebceed','{}',0,'null');
INSERT INTO "grant" VALUES('c9fb337f-736a-4643-8058-c70b0de39fce','2026-12-31 09:51:54.463585','0f8e967f-3799-4550-8f74-d43274480ecf','27a61ff7-6416-4cde-8524-08b6df80b58d','1a9ad6fa-84eb-4d5c-9fda-d45884208574','{}',0,'null');
INSERT INTO "grant" VALUES('5d77075c-fb1a-4ca9-a88d-aed607f16132','2026-12-31 09:51:57.410511','394fdabe-c8bf-44a8-aafd-7761b52899e2','0581c778-6aae-4811-88e9-a638bddbbec5','8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b','{}',0,'null');
CREATE TABLE heldanswer (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	CONSTRAINT pk_heldanswer PRIMARY KEY (id), 
	CONSTRAINT fk_heldanswer_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_heldanswer_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_heldanswer_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id)
);
CREATE TABLE keycheck (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	surface VARCHAR NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	CONSTRAINT pk_keycheck PRIMARY KEY (id), 
	CONSTRAINT fk_keycheck_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_keycheck_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_keycheck_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id), 
	CONSTRAINT uq_keycheck_ask_id UNIQUE (ask_id)
);
CREATE TABLE modelkey (
	person_id VARCHAR NOT NULL, 
	provider VARCHAR NOT NULL, 
	base_url VARCHAR NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	model VARCHAR, 
	triage_model VARCHAR, 
	CONSTRAINT pk_modelkey PRIMARY KEY (person_id), 
	CONSTRAINT fk_modelkey_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_modelkey_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id)
);
CREATE TABLE note (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, ask_id VARCHAR, evidence JSON, 
	CONSTRAINT pk_note PRIMARY KEY (id), 
	CONSTRAINT fk_note_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
CREATE TABLE notification (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	person_id VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	message JSON NOT NULL, 
	CONSTRAINT pk_notification PRIMARY KEY (id), 
	CONSTRAINT fk_notification_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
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
CREATE TABLE parkedjob (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	error VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_parkedjob_name_subject UNIQUE (name, subject)
);
CREATE TABLE person (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR NOT NULL, 
	handle VARCHAR, 
	email VARCHAR, 
	admin BOOLEAN NOT NULL, groups JSON DEFAULT '[]' NOT NULL, confirmed_at JSON, former_accounts JSON, delegate_id VARCHAR, away_until DATETIME, 
	CONSTRAINT pk_person PRIMARY KEY (id), 
	CONSTRAINT uq_person_handle UNIQUE (handle)
);
INSERT INTO "person" VALUES('9d954351-0325-42bf-a8e5-26211f1d885f','2026-12-31 09:51:49.278473','owner','owner',NULL,1,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('8ea451fb-a9f0-44d3-b84a-659cb5cb6c1b','2026-12-31 09:51:51.013414','approver-1','approver-1',NULL,0,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('e3025b8b-f38c-48a2-83a1-2b312addf84c','2026-12-31 09:51:52.208912','approver-3','approver-3',NULL,0,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('787753e8-564c-4fc5-a811-edd1f0ebceed','2026-12-31 09:51:53.175697','approver-5','approver-5',NULL,0,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('1a9ad6fa-84eb-4d5c-9fda-d45884208574','2026-12-31 09:51:53.722909','approver-8','approver-8',NULL,0,'["group-7"]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('02949a7e-b9b4-4fef-b108-3906ed97a7dc','2026-12-31 09:51:54.720885','approver-10','approver-10',NULL,0,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('33ec71b9-d3ed-436c-b497-5a25c94dd069','2026-12-31 09:51:55.184569','approver-12','approver-12',NULL,0,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('e72110e0-8cd7-4cdb-aa29-b555027bb2f4','2026-12-31 09:51:55.683123','approver-14','approver-14',NULL,0,'[]','null','null',NULL,NULL);
INSERT INTO "person" VALUES('6644b89c-d623-4f60-95a4-43ae95d1053e','2026-12-31 09:51:56.094603','approver-16','approver-16',NULL,0,'[]','null','null',NULL,NULL);
CREATE TABLE ping (
	platform VARCHAR NOT NULL, 
	account VARCHAR NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_ping PRIMARY KEY (platform, account)
);
INSERT INTO "ping" VALUES('slack','U0000003','b7b31246-1b6c-4ebe-a80d-4edb308ceb71','2026-12-31 09:51:53.092992');
INSERT INTO "ping" VALUES('discord','1588132576055263235','b7b31246-1b6c-4ebe-a80d-4edb308ceb71','2026-12-31 09:51:53.094040');
INSERT INTO "ping" VALUES('slack','U0000017','33253f5c-da26-4f39-9fae-a24af879f801','2026-12-31 09:51:53.418015');
INSERT INTO "ping" VALUES('discord','1588132580111155209','33253f5c-da26-4f39-9fae-a24af879f801','2026-12-31 09:51:53.459682');
INSERT INTO "ping" VALUES('slack','U0000025','60d975d2-84af-4c0b-a84a-741747965a2a','2026-12-31 09:51:54.648908');
INSERT INTO "ping" VALUES('discord','1588132582313164813','60d975d2-84af-4c0b-a84a-741747965a2a','2026-12-31 09:51:54.660303');
INSERT INTO "ping" VALUES('slack','U0000035','05954f09-3f1c-4a9e-ba11-a989df831b5f','2026-12-31 09:51:54.845878');
INSERT INTO "ping" VALUES('discord','1588132586536828947','05954f09-3f1c-4a9e-ba11-a989df831b5f','2026-12-31 09:51:54.867316');
INSERT INTO "ping" VALUES('slack','U0000045','3825b633-4abd-4c92-bc8c-f0bda55cdc45','2026-12-31 09:51:55.496507');
INSERT INTO "ping" VALUES('discord','1588132588537511959','3825b633-4abd-4c92-bc8c-f0bda55cdc45','2026-12-31 09:51:55.512496');
INSERT INTO "ping" VALUES('slack','U0000051','60afaab5-b2d5-4ad8-a01f-31461440bb19','2026-12-31 09:51:55.969472');
INSERT INTO "ping" VALUES('discord','1588132590601109531','60afaab5-b2d5-4ad8-a01f-31461440bb19','2026-12-31 09:51:56.014616');
INSERT INTO "ping" VALUES('slack','U0000062','a3ee27e3-6467-4b0b-8387-8032e813f6f6','2026-12-31 09:51:57.054340');
INSERT INTO "ping" VALUES('discord','1588132592341745697','a3ee27e3-6467-4b0b-8387-8032e813f6f6','2026-12-31 09:51:57.082203');
INSERT INTO "ping" VALUES('slack','U0000001','da5350b0-0797-40f4-b36e-e6dd5fabca8a','2026-12-31 09:51:57.573763');
INSERT INTO "ping" VALUES('discord','1588132568438407169','da5350b0-0797-40f4-b36e-e6dd5fabca8a','2026-12-31 09:51:57.585240');
CREATE TABLE post (
	id INTEGER NOT NULL, 
	thread_id VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	ask_id VARCHAR, 
	note_id VARCHAR, 
	undrawn INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	tried_at DATETIME, 
	place JSON, 
	message VARCHAR, 
	state VARCHAR NOT NULL, 
	error VARCHAR, is_files BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_post PRIMARY KEY (id), 
	CONSTRAINT fk_post_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_post_note_id FOREIGN KEY(note_id) REFERENCES note (id), 
	CONSTRAINT fk_post_thread_id FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "post" VALUES(1,'5a34713b-3c6e-4dbf-bec7-680346e5eccb','slack','f46657c1-8ba6-4b58-b1b8-5b8b93453bc0',NULL,0,'52bd6853-b643-4964-b4e0-eb1b62a7d5f1','2026-12-31 09:51:52.539335','{"channel": "C0000004", "thread": "1798710712.000005"}','1798710712.000006','posted',NULL,0);
INSERT INTO "post" VALUES(2,'6d87fa17-1225-4a02-b914-dfb2f07c522d','discord','f46657c1-8ba6-4b58-b1b8-5b8b93453bc0',NULL,0,'19e92416-2589-4f93-8ff2-f7866a374e90','2026-12-31 09:51:52.547663','{"channel": "1588132576210452484", "thread": "1588132577313554437"}','1588132577783316486','posted',NULL,0);
INSERT INTO "post" VALUES(3,'5a34713b-3c6e-4dbf-bec7-680346e5eccb','slack','52389fe1-0ed4-44a4-ad85-aa5cef724839',NULL,0,'41c73bb7-621b-4a3a-8343-05388ac2d30f','2026-12-31 09:51:52.943714','{"channel": "C0000004", "thread": "1798710712.000005"}','1798710712.000009','posted',NULL,0);
INSERT INTO "post" VALUES(4,'6d87fa17-1225-4a02-b914-dfb2f07c522d','discord','52389fe1-0ed4-44a4-ad85-aa5cef724839',NULL,0,'8594b9f1-5695-4dfa-aea2-109e0c29c71c','2026-12-31 09:51:52.899615','{"channel": "1588132576210452484", "thread": "1588132577313554437"}','1588132579075162119','posted',NULL,0);
INSERT INTO "post" VALUES(5,'5a34713b-3c6e-4dbf-bec7-680346e5eccb','slack','b7b31246-1b6c-4ebe-a80d-4edb308ceb71',NULL,0,'9b6bc7e4-dd6f-46d7-a425-d65c24184304','2026-12-31 09:51:53.068534','{"channel": "C0000004", "thread": "1798710712.000005"}','1798710713.000012','posted',NULL,0);
INSERT INTO "post" VALUES(6,'6d87fa17-1225-4a02-b914-dfb2f07c522d','discord','b7b31246-1b6c-4ebe-a80d-4edb308ceb71',NULL,0,'07b57c58-cca6-4f73-b4a6-4092f300033b','2026-12-31 09:51:53.082173','{"channel": "1588132576210452484", "thread": "1588132577313554437"}','1588132579758833672','posted',NULL,0);
INSERT INTO "post" VALUES(7,'30fd7c1a-7fc7-417a-8b61-5437533912e9','slack','33253f5c-da26-4f39-9fae-a24af879f801',NULL,0,'ba03589a-61ab-407f-97b9-8fd5668d21e0','2026-12-31 09:51:53.402452','{"channel": "C0000018", "thread": "1798710713.000019"}','1798710713.000020','posted',NULL,0);
INSERT INTO "post" VALUES(8,'b5e8cd6c-362f-4726-befd-9369cfccc62d','discord','33253f5c-da26-4f39-9fae-a24af879f801',NULL,0,'0a7025ae-b0f2-4090-b7ef-ae6efce04bce','2026-12-31 09:51:53.431195','{"channel": "1588132580211818506", "thread": "1588132581080039435"}','1588132581264588812','posted',NULL,0);
INSERT INTO "post" VALUES(9,'91d0622b-7f0f-484c-b44b-39ddfe820e04','slack','cc332013-adf2-4b35-989b-bda131ecf476',NULL,0,'a1b1f36a-6d60-4e96-bdd8-9894d970027d','2026-12-31 09:51:54.427167','{"channel": "C0000026", "thread": "1798710714.000027"}','1798710714.000028','posted',NULL,0);
INSERT INTO "post" VALUES(10,'47e5d761-b1f4-4a02-a507-aa4591960aad','discord','cc332013-adf2-4b35-989b-bda131ecf476',NULL,0,'18378919-3df9-4c7b-a11f-d7ca0d52ab14','2026-12-31 09:51:54.436036','{"channel": "1588132584859107342", "thread": "1588132585345646607"}','1588132585479864336','posted',NULL,0);
INSERT INTO "post" VALUES(11,'e2f49ee3-df9c-437c-821d-60302116a36c','slack','60d975d2-84af-4c0b-a84a-741747965a2a',NULL,0,'d21422fe-4d9b-48e3-ada4-b36309ca8a91','2026-12-31 09:51:54.631198','{"channel": "C0000026", "thread": "1798710714.000031"}','1798710714.000032','posted',NULL,0);
INSERT INTO "post" VALUES(12,'0c4a4404-144d-4f96-95a8-83c3b86525da','discord','60d975d2-84af-4c0b-a84a-741747965a2a',NULL,0,'5cc52655-ed15-4361-b403-a27c6a173232','2026-12-31 09:51:54.636053','{"channel": "1588132584859107342", "thread": "1588132586159341585"}','1588132586322919442','posted',NULL,0);
INSERT INTO "post" VALUES(13,'12a60b75-cf33-4d9a-b9ff-73667f386e25','slack','05954f09-3f1c-4a9e-ba11-a989df831b5f',NULL,0,'a82619ef-de84-47b3-b2b2-eaee400bf967','2026-12-31 09:51:54.821525','{"channel": "C0000036", "thread": "1798710714.000037"}','1798710714.000038','posted',NULL,0);
INSERT INTO "post" VALUES(14,'05404de1-d428-40da-83a2-62fc6c41bcc0','discord','05954f09-3f1c-4a9e-ba11-a989df831b5f',NULL,0,'fc968546-84d4-4783-a4d9-4db3b6fd4565','2026-12-31 09:51:54.830945','{"channel": "1588132586708795412", "thread": "1588132586998202389"}','1588132587107254294','posted',NULL,0);
INSERT INTO "post" VALUES(15,'2fbb0979-9c9a-4832-8b3b-8fa9244599e7','slack','3825b633-4abd-4c92-bc8c-f0bda55cdc45',NULL,0,'644e03f2-2589-4fb2-aac9-57e3f618333c','2026-12-31 09:51:55.417298','{"channel": "C0000046", "thread": "1798710715.000047"}','1798710715.000048','posted',NULL,0);
INSERT INTO "post" VALUES(16,'c616c238-fabb-4f99-a03f-8fa8db4aefbc','discord','3825b633-4abd-4c92-bc8c-f0bda55cdc45',NULL,0,'91011501-ceb6-4265-8598-0e5350ca5b52','2026-12-31 09:51:55.416305','{"channel": "1588132588617203736", "thread": "1588132589032439833"}','1588132589623836698','posted',NULL,0);
INSERT INTO "post" VALUES(17,'2fbb0979-9c9a-4832-8b3b-8fa9244599e7','slack','fde4ef0c-17d9-4cac-84bd-724733bff11f',NULL,0,'da0a1321-91ce-447b-acef-5da21fd199af','2026-12-31 09:51:55.672993','{"channel": "C0000046", "thread": "1798710715.000047"}','1798710715.000053','posted',NULL,0);
INSERT INTO "post" VALUES(18,'c616c238-fabb-4f99-a03f-8fa8db4aefbc','discord','fde4ef0c-17d9-4cac-84bd-724733bff11f',NULL,0,'dd27be19-e6a2-4242-aa9e-3e6a33b906ae','2026-12-31 09:51:55.672213','{"channel": "1588132588617203736", "thread": "1588132589032439833"}','1588132590831796253','posted',NULL,0);
INSERT INTO "post" VALUES(21,'7c762305-ba9c-44df-9376-67baaf8702fa','slack','60afaab5-b2d5-4ad8-a01f-31461440bb19',NULL,0,'eb4a2201-f352-41df-b00d-6dbee4841d1f','2026-12-31 09:51:55.935575','{"channel": "C0000052", "thread": "1798710715.000055"}','1798710715.000057','posted',NULL,0);
INSERT INTO "post" VALUES(22,'5634ea0a-4f53-411f-af64-7e168c945ebd','discord','60afaab5-b2d5-4ad8-a01f-31461440bb19',NULL,0,'87834dee-8912-4eef-a311-bffc92a779af','2026-12-31 09:51:55.959496','{"channel": "1588132590731132956", "thread": "1588132591498690591"}','1588132591930703904','posted',NULL,0);
INSERT INTO "post" VALUES(23,'5eb64cbc-cd6e-4dd1-af55-70bd3816fec5','slack','a3ee27e3-6467-4b0b-8387-8032e813f6f6',NULL,0,'68197581-d154-47ce-8af6-b660f36df707','2026-12-31 09:51:57.023392','{"channel": "C0000063", "thread": "1798710717.000064"}','1798710717.000065','posted',NULL,0);
INSERT INTO "post" VALUES(24,'2b14a53f-f9ae-4fec-bdf9-8c19d8ed1d05','discord','a3ee27e3-6467-4b0b-8387-8032e813f6f6',NULL,0,'670b1d5e-5542-4fba-ab52-21dc4d3b6602','2026-12-31 09:51:57.030583','{"channel": "1588132592442408994", "thread": "1588132596229865507"}','1588132596389249060','posted',NULL,0);
INSERT INTO "post" VALUES(25,'4aa204da-8cf9-42a7-8230-c911b28c9782','slack','f980d865-a220-42fd-bd61-2c0f8d20fb00',NULL,0,'bb8f9cc4-07ab-4992-a488-3f0b497dc81d','2026-12-31 09:51:57.248055','{"channel": "C0000002", "thread": "1798710717.000068"}','1798710717.000069','posted',NULL,0);
INSERT INTO "post" VALUES(26,'bd1cf9b9-4e39-4b06-af5b-5c693cf9174a','discord','f980d865-a220-42fd-bd61-2c0f8d20fb00',NULL,0,'c442370c-8237-4de0-9c0b-6fcb299f3ba1','2026-12-31 09:51:57.269092','{"channel": "1588132571223425026", "thread": "1588132597173583909"}','1588132597383299110','posted',NULL,0);
INSERT INTO "post" VALUES(27,'ce5f8aae-4aa3-4a0c-82de-698369836376','slack','da5350b0-0797-40f4-b36e-e6dd5fabca8a',NULL,0,'85449e60-a5da-4ad0-839e-87357a55e92d','2026-12-31 09:51:57.546634','{"channel": "C0000002", "thread": "1798710717.000074"}','1798710717.000075','posted',NULL,0);
INSERT INTO "post" VALUES(28,'57287e4b-f2f1-4411-b088-58201fa1221f','discord','da5350b0-0797-40f4-b36e-e6dd5fabca8a',NULL,0,'28be2b04-f7f1-4672-b624-50cf3a83aae0','2026-12-31 09:51:57.551280','{"channel": "1588132571223425026", "thread": "1588132598331211815"}','1588132598566092840','posted',NULL,0);
INSERT INTO "post" VALUES(29,'ce5f8aae-4aa3-4a0c-82de-698369836376','slack','53938f2d-ab09-4cc2-986f-7dede2aa602c',NULL,0,'e019d277-1cd8-4918-a6c2-0388c6b89828','2026-12-31 09:51:57.584233','{"channel": "C0000002", "thread": "1798710717.000074"}','1798710718.000076','posted',NULL,0);
INSERT INTO "post" VALUES(30,'57287e4b-f2f1-4411-b088-58201fa1221f','discord','53938f2d-ab09-4cc2-986f-7dede2aa602c',NULL,0,'ada1e3a0-40b2-430e-bd6a-b729f00d2ab8','2026-12-31 09:51:57.590604','{"channel": "1588132571223425026", "thread": "1588132598331211815"}','1588132598666756137','posted',NULL,0);
INSERT INTO "post" VALUES(31,'ce5f8aae-4aa3-4a0c-82de-698369836376','slack','6a23bbb7-5006-4c7f-90db-19f42476462f',NULL,1,'1b748532-65b2-4804-8c22-6c862f53e875','2026-12-31 09:52:01.283736',NULL,NULL,'queued',NULL,0);
INSERT INTO "post" VALUES(32,'57287e4b-f2f1-4411-b088-58201fa1221f','discord','6a23bbb7-5006-4c7f-90db-19f42476462f',NULL,1,'e5a7c650-19a2-49d0-8d94-2f357ae01ded','2026-12-31 09:52:01.282421',NULL,NULL,'queued',NULL,0);
CREATE TABLE programsecret (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	secret_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	released_at DATETIME, 
	task_id VARCHAR, 
	expires_at DATETIME, 
	receipt VARCHAR, 
	CONSTRAINT pk_programsecret PRIMARY KEY (id), 
	CONSTRAINT fk_programsecret_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_programsecret_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_programsecret_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_programsecret_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id), 
	CONSTRAINT fk_programsecret_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "programsecret" VALUES('b2a8ed78-a76b-432d-a708-9dea8625a3de','DB_URL','00b89274-21b8-4657-a470-c910263b72c2','e72110e0-8cd7-4cdb-aa29-b555027bb2f4','60afaab5-b2d5-4ad8-a01f-31461440bb19','9aa859a4-d42e-4cd0-be45-36a640ee85ab','2026-12-31 09:51:56.019813',NULL,NULL,NULL,NULL);
CREATE TABLE promotion (
	agent_id VARCHAR NOT NULL, 
	tool_id VARCHAR NOT NULL, 
	CONSTRAINT pk_promotion PRIMARY KEY (agent_id, tool_id), 
	CONSTRAINT fk_promotion_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_promotion_tool_id FOREIGN KEY(tool_id) REFERENCES tool (id)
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
INSERT INTO "queues" VALUES('30CC83281696EC92135FAD6D8A48AD8F','jobs',NULL,NULL,NULL,NULL,1,0,1.0,1798710709000,1798710709920,'handraise',NULL,NULL,NULL,NULL);
CREATE TABLE relay (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	surface VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	answer JSON, 
	secret_id VARCHAR, 
	made JSON, 
	CONSTRAINT pk_relay PRIMARY KEY (id), 
	CONSTRAINT fk_relay_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_relay_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_relay_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id), 
	CONSTRAINT uq_relay_ask_id UNIQUE (ask_id)
);
CREATE TABLE remotetool (
	connection_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	input_schema JSON NOT NULL, 
	marked_read BOOLEAN NOT NULL, 
	marked_destructive BOOLEAN NOT NULL, 
	CONSTRAINT pk_remotetool PRIMARY KEY (connection_id, name), 
	CONSTRAINT fk_remotetool_connection_id FOREIGN KEY(connection_id) REFERENCES connection (id)
);
CREATE TABLE revocation (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	person_id VARCHAR NOT NULL, 
	oauth JSON NOT NULL, 
	secret_id VARCHAR NOT NULL, account VARCHAR, 
	CONSTRAINT pk_revocation PRIMARY KEY (id), 
	CONSTRAINT fk_revocation_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_revocation_secret_id FOREIGN KEY(secret_id) REFERENCES secret (id)
);
CREATE TABLE run (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	ended_at DATETIME, tool_calls INTEGER DEFAULT '0' NOT NULL, unredeemed BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_run PRIMARY KEY (id), 
	CONSTRAINT fk_run_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "run" VALUES('891fe145-e765-451f-a983-e7aee489a9e4','2026-12-31 09:51:53.218582','e79469ed-46e9-4347-9409-6085efe30f73','2026-12-31 10:51:53.218582',NULL,0,0);
INSERT INTO "run" VALUES('a3200745-813c-4b4b-8a22-02b1640fc0c1','2026-12-31 09:51:54.332080','42623e86-010a-464c-a7cc-a173a3a01a72','2026-12-31 10:51:54.332080',NULL,0,0);
INSERT INTO "run" VALUES('ea6e8b58-abee-4c28-92ce-ab9e57c0a65b','2026-12-31 09:51:55.740101','e1d3178a-de43-4704-8971-72f9a0023252','2026-12-31 10:51:55.740101',NULL,0,0);
INSERT INTO "run" VALUES('53635945-fb02-4af0-acb1-302c78f4e265','2026-12-31 09:51:57.138881','38512851-4315-44f1-8542-9e575a58225d','2026-12-31 10:51:57.138881',NULL,0,0);
CREATE TABLE runask (
	ask_id VARCHAR NOT NULL, 
	run_id VARCHAR NOT NULL, 
	CONSTRAINT pk_runask PRIMARY KEY (ask_id, run_id), 
	CONSTRAINT fk_runask_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_runask_run_id FOREIGN KEY(run_id) REFERENCES run (id)
);
INSERT INTO "runask" VALUES('33253f5c-da26-4f39-9fae-a24af879f801','891fe145-e765-451f-a983-e7aee489a9e4');
INSERT INTO "runask" VALUES('cc332013-adf2-4b35-989b-bda131ecf476','a3200745-813c-4b4b-8a22-02b1640fc0c1');
INSERT INTO "runask" VALUES('f980d865-a220-42fd-bd61-2c0f8d20fb00','53635945-fb02-4af0-acb1-302c78f4e265');
CREATE TABLE secret (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	owner VARCHAR NOT NULL, 
	sealed BLOB NOT NULL, 
	CONSTRAINT pk_secret PRIMARY KEY (id)
);
INSERT INTO "secret" VALUES('e5be8990-cb30-4ee6-9bb9-bf48d9f0789d','2026-12-31 09:51:53.589881','27a61ff7-6416-4cde-8524-08b6df80b58d',X'01EC4C622907674FCBAC1D536C177E7C6685986C37F9FAE576E7E41706A40EA431A63BAB56DDE0E73CDC9EDDB4C301ACDD9DC572F6A4288E387CFF7A813C58435104CF7CC4117DBECA0386A36AD372A9AE0252382939B5EE4D30B66D7D55');
INSERT INTO "secret" VALUES('9aa859a4-d42e-4cd0-be45-36a640ee85ab','2026-12-31 09:51:56.019813','b2a8ed78-a76b-432d-a708-9dea8625a3de',X'01EC4C622907674FCBAC1D536C177E7C66DC7CD9EEF5DF4B353E16CE0EEF52348C48EA69F932316069A2B335E8C57FABA0F5F62C4EDA8C357618BB3B694B3799D7FC8A6ED882CB6AD174CE73');
INSERT INTO "secret" VALUES('7004694c-e697-4bc4-a27a-52c20536c208','2026-12-31 09:51:56.516380','54cde7cc-1b33-4e81-b314-1eca65992dd6',X'01EC4C622907674FCBAC1D536C177E7C66D1B2149D1C79B3676D93D3931F900A9B01E397867576D2AEFC02D57FCBDA11C4E439FE7DA265955D1B44AA11435C21780FC6D6ABABB87A810320836E33433FB7A95CCA2534CC131029914C6F8A414315E5DFB0E2F3BF732477D6E971');
INSERT INTO "secret" VALUES('8d9a8986-2afd-40d7-9f6b-b2fc4e83a8fe','2026-12-31 09:51:57.410511','0581c778-6aae-4811-88e9-a638bddbbec5',X'01EC4C622907674FCBAC1D536C177E7C6632E01A06B22720A4953C8CF6119EC3A46ABD4DF4E5AD0E476D78F08065FBB7E413ADCC1F49D17C4B385AE4E580EAB49C42E06E51971D30951DCC407413AB97D8CFD031E5A13CC7C3E2087C56A1');
CREATE TABLE setup (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	ask_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	surface VARCHAR NOT NULL, 
	CONSTRAINT pk_setup PRIMARY KEY (id), 
	CONSTRAINT fk_setup_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_setup_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_setup_ask_id UNIQUE (ask_id)
);
CREATE TABLE skip (
	agent_id VARCHAR NOT NULL, 
	slug VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	person_id VARCHAR NOT NULL, 
	ask_id VARCHAR, 
	CONSTRAINT pk_skip PRIMARY KEY (agent_id, slug), 
	CONSTRAINT fk_skip_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_skip_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_skip_person_id FOREIGN KEY(person_id) REFERENCES person (id)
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
CREATE TABLE syncedgroup (
	name VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	source_id VARCHAR NOT NULL, 
	read_at DATETIME, 
	error VARCHAR, 
	CONSTRAINT pk_syncedgroup PRIMARY KEY (name)
);
CREATE TABLE tally (
	task_id VARCHAR NOT NULL, 
	note_id VARCHAR NOT NULL, 
	count INTEGER NOT NULL, 
	latest JSON NOT NULL, 
	redraw_due BOOLEAN NOT NULL, 
	CONSTRAINT pk_tally PRIMARY KEY (task_id), 
	CONSTRAINT fk_tally_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_tally_note_id FOREIGN KEY(note_id) REFERENCES note (id)
);
CREATE TABLE task (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	closed_at DATETIME, stopped_by VARCHAR, last_stopped_at DATETIME, halted_by VARCHAR, 
	CONSTRAINT pk_task PRIMARY KEY (id), 
	CONSTRAINT fk_task_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT uq_task_agent_id_key UNIQUE (agent_id, "key")
);
INSERT INTO "task" VALUES('cf03e5e1-e936-45c6-b4fe-131831d97d0f','2026-12-31 09:51:52.405068','81092419-f71e-4fd8-8aa1-71f9d215de4c','t','t',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('e79469ed-46e9-4347-9409-6085efe30f73','2026-12-31 09:51:53.218582','2711603d-a822-4723-9dc5-aeda5d415542','task','task',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('42623e86-010a-464c-a7cc-a173a3a01a72','2026-12-31 09:51:54.332080','0f8e967f-3799-4550-8f74-d43274480ecf','task','task',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('5cecde53-f720-477e-b95f-c813b8625fc6','2026-12-31 09:51:54.552595','0f8e967f-3799-4550-8f74-d43274480ecf','general','general',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('747341fd-1d7e-4847-9b63-24d02925497d','2026-12-31 09:51:54.773811','61f99986-0113-47b1-b05d-9f452db75c3f','t','t',NULL,'approver-10','2026-12-31 09:51:54.912305',NULL);
INSERT INTO "task" VALUES('61707b27-c4e3-4577-b90d-5c2614777c96','2026-12-31 09:51:55.247342','4611f5eb-c902-497f-b5c8-af09255a34bb','t','t',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('e1d3178a-de43-4704-8971-72f9a0023252','2026-12-31 09:51:55.740101','00b89274-21b8-4657-a470-c910263b72c2','task','task',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('64697005-e4e8-4f1e-8ade-93ca08c4b18d','2026-12-31 09:51:56.963857','54cde7cc-1b33-4e81-b314-1eca65992dd6','general','general',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('38512851-4315-44f1-8542-9e575a58225d','2026-12-31 09:51:57.138881','394fdabe-c8bf-44a8-aafd-7761b52899e2','task','task',NULL,NULL,NULL,NULL);
INSERT INTO "task" VALUES('d3ba64e7-5a4c-4fc0-8dd6-47f722eee865','2026-12-31 09:51:57.471642','394fdabe-c8bf-44a8-aafd-7761b52899e2','general','general',NULL,NULL,NULL,NULL);
CREATE TABLE taskmessage (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	person VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, delivery VARCHAR, 
	CONSTRAINT fk_taskmessage_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT uq_taskmessage_task_id_source UNIQUE (task_id, source)
);
INSERT INTO "taskmessage" VALUES(1,'2026-12-31 09:51:55.523825','61707b27-c4e3-4577-b90d-5c2614777c96','slack:1798710715.000049','approver-12','Two things:

-- mind the gap',NULL);
CREATE TABLE "thread" (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	task_id VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	place JSON, 
	"key" VARCHAR NOT NULL, 
	tried_at DATETIME, 
	root_drawn VARCHAR, 
	losses INTEGER NOT NULL, 
	stalled BOOLEAN NOT NULL, 
	job VARCHAR, 
	bound_to VARCHAR, 
	recipient VARCHAR DEFAULT '' NOT NULL, 
	address VARCHAR, 
	root_message VARCHAR, 
	shows_stop BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_thread PRIMARY KEY (id), 
	CONSTRAINT fk_thread_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT uq_thread_task_id_platform_recipient UNIQUE (task_id, platform, recipient)
);
INSERT INTO "thread" VALUES('6d87fa17-1225-4a02-b914-dfb2f07c522d','2026-12-31 09:51:52.405068','cf03e5e1-e936-45c6-b4fe-131831d97d0f','discord','1588132576210452484','{"channel": "1588132576210452484", "thread": "1588132577313554437"}','96a82096-704c-4665-8bdc-5c6c941e6258','2026-12-31 09:51:52.476186','2bad48c7c927ce2da77bd71f1a1a2c7af470c92b6f3a0c1eaedce55383b87735',0,0,NULL,NULL,'','1588132577313554437',NULL,0);
INSERT INTO "thread" VALUES('5a34713b-3c6e-4dbf-bec7-680346e5eccb','2026-12-31 09:51:52.405068','cf03e5e1-e936-45c6-b4fe-131831d97d0f','slack','C0000004','{"channel": "C0000004", "thread": "1798710712.000005"}','b5ad2ec0-ab05-461d-a865-a4a5a8fe782e','2026-12-31 09:51:52.495502','2bad48c7c927ce2da77bd71f1a1a2c7af470c92b6f3a0c1eaedce55383b87735',0,0,NULL,NULL,'','1798710712.000005',NULL,0);
INSERT INTO "thread" VALUES('b5e8cd6c-362f-4726-befd-9369cfccc62d','2026-12-31 09:51:53.288563','e79469ed-46e9-4347-9409-6085efe30f73','discord','1588132580211818506','{"channel": "1588132580211818506", "thread": "1588132581080039435"}','541ffd19-00cf-4cd0-bb71-3e695ee944c1','2026-12-31 09:51:53.377516','3788c1c30fccbe1f38f53437017f236487c3193784c488ba240056b924763262',0,0,NULL,NULL,'','1588132581080039435',NULL,0);
INSERT INTO "thread" VALUES('30fd7c1a-7fc7-417a-8b61-5437533912e9','2026-12-31 09:51:53.288563','e79469ed-46e9-4347-9409-6085efe30f73','slack','C0000018','{"channel": "C0000018", "thread": "1798710713.000019"}','21093da6-00aa-4ede-973f-a10510557aa3','2026-12-31 09:51:53.378406','3788c1c30fccbe1f38f53437017f236487c3193784c488ba240056b924763262',0,0,NULL,NULL,'','1798710713.000019',NULL,0);
INSERT INTO "thread" VALUES('47e5d761-b1f4-4a02-a507-aa4591960aad','2026-12-31 09:51:54.364898','42623e86-010a-464c-a7cc-a173a3a01a72','discord','1588132584859107342','{"channel": "1588132584859107342", "thread": "1588132585345646607"}','2403ad97-c16b-4a71-aab5-af26093155e8','2026-12-31 09:51:54.413193','2144d9499a177d8711a2824191d194c444661e9e119d3df02d4677ea3cc880d8',0,0,NULL,NULL,'','1588132585345646607',NULL,0);
INSERT INTO "thread" VALUES('91d0622b-7f0f-484c-b44b-39ddfe820e04','2026-12-31 09:51:54.364898','42623e86-010a-464c-a7cc-a173a3a01a72','slack','C0000026','{"channel": "C0000026", "thread": "1798710714.000027"}','41fac4be-2a4b-4b06-86f2-51e5b71f7ef0','2026-12-31 09:51:54.415429','2144d9499a177d8711a2824191d194c444661e9e119d3df02d4677ea3cc880d8',0,0,NULL,NULL,'','1798710714.000027',NULL,0);
INSERT INTO "thread" VALUES('0c4a4404-144d-4f96-95a8-83c3b86525da','2026-12-31 09:51:54.552595','5cecde53-f720-477e-b95f-c813b8625fc6','discord','1588132584859107342','{"channel": "1588132584859107342", "thread": "1588132586159341585"}','fd513338-c0a2-4e57-af68-83b506cb8c1a','2026-12-31 09:51:54.606117','2d377608d3b1131ff4e03e432ba115b8e0341f9ddbf8d02402581ca01148b484',0,0,NULL,NULL,'','1588132586159341585',NULL,0);
INSERT INTO "thread" VALUES('e2f49ee3-df9c-437c-821d-60302116a36c','2026-12-31 09:51:54.552595','5cecde53-f720-477e-b95f-c813b8625fc6','slack','C0000026','{"channel": "C0000026", "thread": "1798710714.000031"}','50e8b2d7-fc5f-4e07-9d44-93351263ba95','2026-12-31 09:51:54.613112','2d377608d3b1131ff4e03e432ba115b8e0341f9ddbf8d02402581ca01148b484',0,0,NULL,NULL,'','1798710714.000031',NULL,0);
INSERT INTO "thread" VALUES('05404de1-d428-40da-83a2-62fc6c41bcc0','2026-12-31 09:51:54.773811','747341fd-1d7e-4847-9b63-24d02925497d','discord','1588132586708795412','{"channel": "1588132586708795412", "thread": "1588132586998202389"}','e3fd325f-bbd1-4384-a124-f88040298c47','2026-12-31 09:51:54.800639','eeda6f04f6b5a4cba18128a00b91c3e5a9a681ca6f502ac7bb44bf575cf16a6e',0,0,NULL,NULL,'','1588132586998202389',NULL,1);
INSERT INTO "thread" VALUES('12a60b75-cf33-4d9a-b9ff-73667f386e25','2026-12-31 09:51:54.773811','747341fd-1d7e-4847-9b63-24d02925497d','slack','C0000036','{"channel": "C0000036", "thread": "1798710714.000037"}','caad2c81-bca0-4a9b-bd61-87be9ea617f9','2026-12-31 09:51:54.804363','eeda6f04f6b5a4cba18128a00b91c3e5a9a681ca6f502ac7bb44bf575cf16a6e',0,0,NULL,NULL,'','1798710714.000037',NULL,1);
INSERT INTO "thread" VALUES('c616c238-fabb-4f99-a03f-8fa8db4aefbc','2026-12-31 09:51:55.247342','61707b27-c4e3-4577-b90d-5c2614777c96','discord','1588132588617203736','{"channel": "1588132588617203736", "thread": "1588132589032439833"}','40ef2f5c-6868-43df-b949-438b015a23d0','2026-12-31 09:51:55.265454','f7d6a8244d05a3b4abe61b4c2c8d1558dc4fc4eafbb04303cc38d3723c0eff93',0,0,NULL,NULL,'','1588132589032439833',NULL,0);
INSERT INTO "thread" VALUES('2fbb0979-9c9a-4832-8b3b-8fa9244599e7','2026-12-31 09:51:55.247342','61707b27-c4e3-4577-b90d-5c2614777c96','slack','C0000046','{"channel": "C0000046", "thread": "1798710715.000047"}','2ffeb176-78ce-4d74-804e-c838753cf8aa','2026-12-31 09:51:55.271030','f7d6a8244d05a3b4abe61b4c2c8d1558dc4fc4eafbb04303cc38d3723c0eff93',0,0,NULL,NULL,'','1798710715.000047',NULL,0);
INSERT INTO "thread" VALUES('5634ea0a-4f53-411f-af64-7e168c945ebd','2026-12-31 09:51:55.806962','e1d3178a-de43-4704-8971-72f9a0023252','discord','1588132590731132956','{"channel": "1588132590731132956", "thread": "1588132591498690591"}','7fb6803f-10e7-485b-9cc1-73edb5b2a372','2026-12-31 09:51:55.836555','3864a3567a60e3200b2d6a33cd1dd5eae2689e3248407beffb7a7611fdce3229',0,0,NULL,NULL,'','1588132591498690591',NULL,0);
INSERT INTO "thread" VALUES('7c762305-ba9c-44df-9376-67baaf8702fa','2026-12-31 09:51:55.806962','e1d3178a-de43-4704-8971-72f9a0023252','slack','C0000052','{"channel": "C0000052", "thread": "1798710715.000055"}','e41cde18-13ca-4bdf-85dc-ce47fc6c2c21','2026-12-31 09:51:55.843439','3864a3567a60e3200b2d6a33cd1dd5eae2689e3248407beffb7a7611fdce3229',0,0,NULL,NULL,'','1798710715.000055',NULL,0);
INSERT INTO "thread" VALUES('2b14a53f-f9ae-4fec-bdf9-8c19d8ed1d05','2026-12-31 09:51:56.963857','64697005-e4e8-4f1e-8ade-93ca08c4b18d','discord','1588132592442408994','{"channel": "1588132592442408994", "thread": "1588132596229865507"}','7c703764-7420-42ac-a889-8ea9dcf1809e','2026-12-31 09:51:56.995407','f0b4b6723a5b03b143ed0f27745e8ce080666bd7c31430c5c4abbb7d63e679f1',0,0,NULL,NULL,'','1588132596229865507',NULL,0);
INSERT INTO "thread" VALUES('5eb64cbc-cd6e-4dd1-af55-70bd3816fec5','2026-12-31 09:51:56.963857','64697005-e4e8-4f1e-8ade-93ca08c4b18d','slack','C0000063','{"channel": "C0000063", "thread": "1798710717.000064"}','2626e227-1d1f-485c-99b8-133afdd1826f','2026-12-31 09:51:56.996455','f0b4b6723a5b03b143ed0f27745e8ce080666bd7c31430c5c4abbb7d63e679f1',0,0,NULL,NULL,'','1798710717.000064',NULL,0);
INSERT INTO "thread" VALUES('bd1cf9b9-4e39-4b06-af5b-5c693cf9174a','2026-12-31 09:51:57.177831','38512851-4315-44f1-8542-9e575a58225d','discord','1588132571223425026','{"channel": "1588132571223425026", "thread": "1588132597173583909"}','b19b1f1f-611f-4810-ac58-ead903e59af7','2026-12-31 09:51:57.211602','d4f12989e8ffdfcd6776514bc93e9d7ea1640e13715a7de8232abc4789c210bb',0,0,NULL,NULL,'','1588132597173583909',NULL,0);
INSERT INTO "thread" VALUES('4aa204da-8cf9-42a7-8230-c911b28c9782','2026-12-31 09:51:57.177831','38512851-4315-44f1-8542-9e575a58225d','slack','C0000002','{"channel": "C0000002", "thread": "1798710717.000068"}','e0cf4c15-c2b6-4f4a-9db9-18a474b8e1b1','2026-12-31 09:51:57.215428','d4f12989e8ffdfcd6776514bc93e9d7ea1640e13715a7de8232abc4789c210bb',0,0,NULL,NULL,'','1798710717.000068',NULL,0);
INSERT INTO "thread" VALUES('57287e4b-f2f1-4411-b088-58201fa1221f','2026-12-31 09:51:57.471642','d3ba64e7-5a4c-4fc0-8dd6-47f722eee865','discord','1588132571223425026','{"channel": "1588132571223425026", "thread": "1588132598331211815"}','e590ebff-d861-45d1-adf3-97d988e2aa72','2026-12-31 09:51:57.495329','0781b76748bfddb958c52412cf1d7575362990ed024ae6b78a87e75dd5390410',0,0,'d48e5e5a-62f3-4e5a-a236-a8361c73ff08',NULL,'','1588132598331211815',NULL,0);
INSERT INTO "thread" VALUES('ce5f8aae-4aa3-4a0c-82de-698369836376','2026-12-31 09:51:57.471642','d3ba64e7-5a4c-4fc0-8dd6-47f722eee865','slack','C0000002','{"channel": "C0000002", "thread": "1798710717.000074"}','b69edd88-08b3-4bc7-b2c5-dbc67a21f9a5','2026-12-31 09:51:57.507105','0781b76748bfddb958c52412cf1d7575362990ed024ae6b78a87e75dd5390410',0,0,'d48e5e5a-62f3-4e5a-a236-a8361c73ff08',NULL,'','1798710717.000074',NULL,0);
CREATE TABLE ticket (
	digest VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	ask_id VARCHAR, 
	expires_at DATETIME NOT NULL, about VARCHAR, sealed BLOB, 
	CONSTRAINT pk_ticket PRIMARY KEY (digest), 
	CONSTRAINT fk_ticket_ask_id FOREIGN KEY(ask_id) REFERENCES ask (id), 
	CONSTRAINT fk_ticket_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "ticket" VALUES('b44e544b7e3c3bd42f8fc51d1818d8e9ab837980c01cbb26e647e94fc4d5dcdf','sign_in','9d954351-0325-42bf-a8e5-26211f1d885f',NULL,'2027-01-01 09:51:49.278473',NULL,NULL);
CREATE TABLE "token" (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	digest VARCHAR NOT NULL, 
	last_characters VARCHAR NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	run_id VARCHAR, 
	authorization_id VARCHAR, 
	expires_at DATETIME, 
	CONSTRAINT pk_token PRIMARY KEY (id), 
	CONSTRAINT uq_token_digest UNIQUE (digest), 
	CONSTRAINT fk_token_run_id FOREIGN KEY(run_id) REFERENCES run (id), 
	CONSTRAINT fk_token_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id), 
	CONSTRAINT fk_token_authorization_id FOREIGN KEY(authorization_id) REFERENCES clientauthorization (id)
);
INSERT INTO "token" VALUES('eff06b06-3806-4f3b-82fc-d6fe8d952001','2026-12-31 09:51:49.278473','5baae0a94ce7b02623d4046cb05099d91e0ce11e5b7f6d9c62dd15ee6d5e68b5','ZxVM','5fbf031d-c40e-485b-9ba7-79a1c8e4d5e9',NULL,NULL,NULL);
INSERT INTO "token" VALUES('d04a3352-c2b4-44b5-a7f6-cec4441489d0','2026-12-31 09:51:51.056806','d1b2f93f2c114512459a76447a8643a4e12c1f10fc652962ce42084f0583dda6','SVlA','394fdabe-c8bf-44a8-aafd-7761b52899e2',NULL,NULL,NULL);
INSERT INTO "token" VALUES('06412d1c-10ee-43c2-bb80-6afaf7ab931b','2026-12-31 09:51:52.245486','0f121cdb632c04c091769a5e93439a8c2d8d2bb3cabda42ab2afbc87af01917c','mSZg','81092419-f71e-4fd8-8aa1-71f9d215de4c',NULL,NULL,NULL);
INSERT INTO "token" VALUES('b4f7ab1a-a643-4834-a40c-ac3e6fc2dc20','2026-12-31 09:51:53.199725','309c4ffdd1f3e416f659673fca81cb5ed103df1a874ec50b57bb6e2c089231e4','ktQs','2711603d-a822-4723-9dc5-aeda5d415542',NULL,NULL,NULL);
INSERT INTO "token" VALUES('54299325-7da7-4c2a-95d5-63d60ade3491','2026-12-31 09:51:53.218582','0416d61422155157fc1d7fcaa1e397125675c26c6a38026f7a3d9db61492a717','kCp0','2711603d-a822-4723-9dc5-aeda5d415542','891fe145-e765-451f-a983-e7aee489a9e4',NULL,NULL);
INSERT INTO "token" VALUES('f4c63380-0a8b-45df-ac46-b487dd9c14af','2026-12-31 09:51:54.308064','d52d72c8160e17f94618ccb51e53384d7495f4cab588474866b7bd87b1d0e148','EGNk','0f8e967f-3799-4550-8f74-d43274480ecf',NULL,NULL,NULL);
INSERT INTO "token" VALUES('3311f3b4-d612-4063-8763-d575f9c50da9','2026-12-31 09:51:54.332080','a3672d896a89de1e21bb04ffb3c43e7c2d571c5925eae76a5390b8a45680a280','aIuU','0f8e967f-3799-4550-8f74-d43274480ecf','a3200745-813c-4b4b-8a22-02b1640fc0c1',NULL,NULL);
INSERT INTO "token" VALUES('107e92af-76fc-43b2-ae57-87fc067e3b3e','2026-12-31 09:51:54.748610','778cdb11b19fa5c97e4b274cd28d595ef4402c5a09c9b4bfc91f10dc4b85b359','HWsQ','61f99986-0113-47b1-b05d-9f452db75c3f',NULL,NULL,NULL);
INSERT INTO "token" VALUES('08f210f0-76ac-4a8e-a563-cd1b5b66089f','2026-12-31 09:51:55.203867','9c88677aee63a477f97a30358455d03045b33e5aa973db1a0198d93ec87a6cea','tPxg','4611f5eb-c902-497f-b5c8-af09255a34bb',NULL,NULL,NULL);
INSERT INTO "token" VALUES('ab6153ae-0f7b-41bb-9e5f-ba7787164926','2026-12-31 09:51:55.707889','5e1934056f606ed3e36bb56d2ce96d610ab10a924a0faacd433d6f38e47c5a1b','sNhY','00b89274-21b8-4657-a470-c910263b72c2',NULL,NULL,NULL);
INSERT INTO "token" VALUES('35d580bb-84ff-4f3b-8661-917806660354','2026-12-31 09:51:55.740101','d304fd562bc90fc916483396a3b4128ad49770f7e7b6324c66294a298dbb9dcb','EBjw','00b89274-21b8-4657-a470-c910263b72c2','ea6e8b58-abee-4c28-92ce-ab9e57c0a65b',NULL,NULL);
INSERT INTO "token" VALUES('160fdb45-0677-44a8-aafb-968fd32bee60','2026-12-31 09:51:56.115191','24b249e16095c4eda6399987274a647e94ae0c35041b5d57b732bd896d68f50c','rY7o','54cde7cc-1b33-4e81-b314-1eca65992dd6',NULL,NULL,NULL);
INSERT INTO "token" VALUES('1cccdd75-7580-45f4-a9c1-b73819c0a40b','2026-12-31 09:51:57.138881','ca26580803660bb8c35f11196933d1ac1e78c208d5f16238f68a8a1f6dd22e3d','pFlA','394fdabe-c8bf-44a8-aafd-7761b52899e2','53635945-fb02-4af0-acb1-302c78f4e265',NULL,NULL);
CREATE TABLE tool (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	person_id VARCHAR NOT NULL, 
	service VARCHAR NOT NULL, 
	vendor VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	current INTEGER, 
	CONSTRAINT pk_tool PRIMARY KEY (id), 
	CONSTRAINT fk_tool_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_tool_person_id_vendor_name UNIQUE (person_id, vendor, name)
);
CREATE TABLE version (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	tool_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	build_id VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	input_schema JSON NOT NULL, 
	packages JSON NOT NULL, 
	writes JSON NOT NULL, 
	passed BOOLEAN NOT NULL, read_posts JSON, stand_ins JSON, test_input JSON, 
	CONSTRAINT pk_version PRIMARY KEY (id), 
	CONSTRAINT fk_version_build_id FOREIGN KEY(build_id) REFERENCES build (id), 
	CONSTRAINT fk_version_tool_id FOREIGN KEY(tool_id) REFERENCES tool (id), 
	CONSTRAINT uq_version_tool_id_number UNIQUE (tool_id, number)
);
CREATE TABLE webhookevent (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	body VARCHAR NOT NULL, 
	tries INTEGER NOT NULL, due_at DATETIME, 
	CONSTRAINT pk_webhookevent PRIMARY KEY (id), 
	CONSTRAINT fk_webhookevent_agent_id FOREIGN KEY(agent_id) REFERENCES agent (id)
);
INSERT INTO "webhookevent" VALUES('d409b1a6-3bd2-49fb-bb30-7f4d04f592a8','2026-12-31 09:51:57.069084','54cde7cc-1b33-4e81-b314-1eca65992dd6','{"type": "ask.settled", "timestamp": "2026-12-31T09:51:57.069084+00:00", "data": {"id": "a3ee27e3-6467-4b0b-8387-8032e813f6f6", "task": "general", "kind": "approval", "status": "denied", "answer": {"approved": false, "note": null}, "answered_by": ["approver-16"], "url": "http://127.0.0.1:42167/asks/a3ee27e3-6467-4b0b-8387-8032e813f6f6", "deliveries": [{"platform": "slack", "state": "posted", "error": null}, {"platform": "discord", "state": "queued", "error": null}], "created_at": "2026-12-31T09:51:56.963857Z", "expires_at": null}}',3,'2026-12-31 09:52:05.165585');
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
INSERT INTO "workflow_input" VALUES('dc188247-be50-4908-ab21-f7ae70bea5cc','{"namedArgs":{},"positionalArgs":["lapse_grant","c02a3a07-a6b1-4b71-93a8-3db7706b35fa"]}',1798710712000);
INSERT INTO "workflow_input" VALUES('3b96adec-3427-4b9f-bdb4-c868a533a82b','{"namedArgs":{},"positionalArgs":["check_key","a56a2b7f-9f23-487b-8a20-90e777e59c1d"]}',1798710713000);
INSERT INTO "workflow_input" VALUES('8b909ec4-fdd4-4cb0-8a75-bb0678bee1ab','{"namedArgs":{},"positionalArgs":["lapse_grant","e1274864-61bf-4673-bb3e-87e51ad9a268"]}',1798710714000);
INSERT INTO "workflow_input" VALUES('0261ee28-0504-4ad2-bfa9-dbb5e6d071d9','{"namedArgs":{},"positionalArgs":["check_key","c34a0255-d4cc-4740-8c75-68238b60bef7"]}',1798710717000);
INSERT INTO "workflow_input" VALUES('311b059d-c3ca-44de-a277-82652e94f241','{"namedArgs":{},"positionalArgs":["expire_ask","da5350b0-0797-40f4-b36e-e6dd5fabca8a"]}',1798710717000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('3b96adec-3427-4b9f-bdb4-c868a533a82b','null',NULL,1798710713000);
INSERT INTO "workflow_output" VALUES('0261ee28-0504-4ad2-bfa9-dbb5e6d071d9','null',NULL,1798710717000);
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
INSERT INTO "workflow_status" VALUES('dc188247-be50-4908-ab21-f7ae70bea5cc','DELAYED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798710712000,1798710712000,'1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,'portable_json',1798714312664,0,0,NULL,'null',NULL,NULL,0,'handraise','3c6f7b8d-f774-4f46-91b7-0971bfb235ec',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('3b96adec-3427-4b9f-bdb4-c868a533a82b','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798710713000,1798710713000,'1',NULL,NULL,NULL,1,'jobs',NULL,NULL,NULL,1798710713000,NULL,0,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798710713000,'null',NULL,NULL,0,'handraise','52ebb199-98db-4dde-ac79-82d65969d3a7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('8b909ec4-fdd4-4cb0-8a75-bb0678bee1ab','DELAYED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798710714000,1798710714000,'1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,'portable_json',1798969914665,0,0,NULL,'null',NULL,NULL,0,'handraise','e8f06ae5-33a4-4335-b5cf-f8f7c2295d46',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('0261ee28-0504-4ad2-bfa9-dbb5e6d071d9','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798710717000,1798710717000,'1',NULL,NULL,NULL,1,'jobs',NULL,NULL,NULL,1798710717000,NULL,0,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798710717000,'null',NULL,NULL,0,'handraise','ccbe00d8-6017-40be-bd97-f6cbf4526609',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('311b059d-c3ca-44de-a277-82652e94f241','DELAYED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798710717000,1798710717000,'1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,'portable_json',2082534717483,0,0,NULL,'null',NULL,NULL,0,'handraise','3bba3a36-8166-4b90-91fb-5e3cdaf0916e',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_account_person_id ON account (person_id);
CREATE INDEX ix_agent_responsible_id ON agent (responsible_id);
CREATE INDEX ix_connection_person_id ON connection (person_id);
CREATE INDEX ix_grant_connection_id ON grant (connection_id);
CREATE INDEX ix_ask_connection_id ON ask (connection_id);
CREATE INDEX ix_ask_status_agent_id ON ask (status, agent_id);
CREATE INDEX ix_ask_task_id_status ON ask (task_id, status);
CREATE INDEX ix_ask_task_id_subject_created_at ON ask (task_id, subject, created_at);
CREATE INDEX ix_note_task_id ON note (task_id);
CREATE INDEX ix_run_task_id ON run (task_id);
CREATE INDEX ix_post_ask_id ON post (ask_id);
CREATE INDEX ix_post_refused ON post (thread_id) WHERE error IS NOT NULL;
CREATE INDEX ix_post_thread_id_undrawn ON post (thread_id, undrawn);
CREATE INDEX ix_runask_run_id ON runask (run_id);
CREATE INDEX ix_ticket_expires_at ON ticket (expires_at);
CREATE INDEX ix_ticket_person_id ON ticket (person_id);
CREATE TRIGGER audit_no_update BEFORE update ON auditentry BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE TRIGGER audit_no_delete BEFORE delete ON auditentry BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE INDEX ix_promotion_tool_id ON promotion (tool_id);
CREATE INDEX ix_build_agent_id_status ON build (agent_id, status);
CREATE INDEX ix_build_task_id_fingerprint ON build (task_id, fingerprint);
CREATE INDEX ix_post_note_id ON post (note_id);
CREATE INDEX ix_ask_approvers_task_id ON ask (approvers, task_id) WHERE approvers IS NOT NULL;
CREATE INDEX ix_task_created_at ON task (created_at);
CREATE INDEX ix_ask_addressee_id ON ask (addressee_id);
CREATE INDEX ix_actiongrant_agent_id_task_id ON actiongrant (agent_id, task_id);
CREATE INDEX ix_actiongrant_ask_id ON actiongrant (ask_id);
CREATE INDEX ix_actiongrant_source_id ON actiongrant (source_id);
CREATE INDEX ix_denial_ask_id ON denial (ask_id);
CREATE INDEX ix_tally_note_id ON tally (note_id);
CREATE INDEX ix_taskmessage_created_at ON taskmessage (created_at);
CREATE INDEX ix_file_agent_id ON file (agent_id);
CREATE INDEX ix_attachment_file_id ON attachment (file_id);
CREATE INDEX ix_attachment_ask_id ON attachment (ask_id);
CREATE INDEX ix_attachment_note_id ON attachment (note_id);
CREATE INDEX ix_thread_address ON thread (address);
CREATE INDEX ix_thread_recipient ON thread (recipient) WHERE recipient != '';
CREATE INDEX ix_thread_stalled ON thread (id) WHERE stalled;
CREATE INDEX ix_person_delegate_id ON person (delegate_id);
CREATE INDEX ix_heldanswer_ask_id ON heldanswer (ask_id);
CREATE INDEX ix_programsecret_agent_id ON programsecret (agent_id);
CREATE INDEX ix_clientauthorization_agent_id ON clientauthorization (agent_id);
CREATE INDEX ix_token_agent_id ON token (agent_id);
CREATE INDEX ix_token_authorization_id ON token (authorization_id);
CREATE INDEX ix_audittext_day_seq ON audittext (day, seq);
CREATE INDEX ix_ask_agent_id_created_at ON ask (agent_id, created_at);
CREATE INDEX ix_ask_task_id_created_at ON ask (task_id, created_at);
CREATE INDEX ix_webhookevent_agent_id ON webhookevent (agent_id);
CREATE INDEX ix_task_halted ON task (agent_id) WHERE halted_by IS NOT NULL;
CREATE INDEX ix_thread_due ON thread (created_at) WHERE job IS NOT NULL;
CREATE INDEX ix_note_task_id_created_at ON note (task_id, created_at);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('taskmessage',1);
COMMIT;
