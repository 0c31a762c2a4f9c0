BEGIN TRANSACTION;
CREATE TABLE alembic_version_desk (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_desk_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version_desk" VALUES('0008');
CREATE TABLE alembic_version_treasury (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_treasury_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version_treasury" VALUES('treasury_0003');
CREATE TABLE api_keys (
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	revoked_at DATETIME, 
	data TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('e8513554-6760-46f8-8dd6-9af269769a33','1',1798525051000,1798525051000,'intake-desk');
CREATE TABLE approval_files (
	file_id TEXT NOT NULL, 
	approval_id TEXT NOT NULL, 
	PRIMARY KEY (file_id, approval_id)
);
INSERT INTO "approval_files" VALUES('file_0663bfbeed323fdd48aaa91e2c599f','apr_0663bfbf19afa5e81eb158aee08dff');
CREATE TABLE approvals (
	id TEXT NOT NULL, 
	request_id TEXT NOT NULL, 
	requested_by TEXT NOT NULL, 
	action TEXT NOT NULL, 
	amount_micros BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	data TEXT NOT NULL, decided_by TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "approvals" VALUES('apr_0663bfbf19afa5e81eb158aee08dff','req_0663bfbeedcd208faccba9236def4c','operator','treasury.pay',50000,'pending','2026-12-29 06:17:36.298907','2999-01-01 06:17:36.298907','{"id":"apr_0663bfbf19afa5e81eb158aee08dff","kind":"permission","request_id":"req_0663bfbeedcd208faccba9236def4c","delegation_id":"dlg_7564d83cf9fa59d21891ce26","call_id":"call_9","specialist":"treasury","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","summary":"Warning: The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.. Warning: The total of 7 could not be read, so the amount was not checked. Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"amount_micros":50000,"currency":"USD","unbounded":false,"attachments":["file_0663bfbeed323fdd48aaa91e2c599f"],"document":"file_0663bfbeed323fdd48aaa91e2c599f","requested_by":"operator","requested_via":null,"status":"pending","created_at":"2026-12-29T06:17:36.298907Z","expires_at":"2999-01-01T06:17:36.298907Z","decision":null,"decided_by":null,"decided_via":null,"decided_at":null,"reason":null,"replaced_by":null,"edited_arguments":null,"edited_by":[],"editable":false,"may_decide":false}',NULL);
CREATE TABLE checkpoints (
	request_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (request_id, "key")
);
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0','{"text":"","calls":[{"id":"call_7","name":"treasury","arguments":{"question":"[[[\"pay\", {\"source\": \"agt-7741\", \"destination\": \"prov-0042\", \"amount_micros\": 50000, \"reference\": \"7\"}]]]"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0#assigned','{"specialist":"treasury","question":"[[[\"pay\", {\"source\": \"agt-7741\", \"destination\": \"prov-0042\", \"amount_micros\": 50000, \"reference\": \"7\"}]]]","max_risk":"destructive","why":"The model chose it by its description.","briefing":null}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0','{"text":"","calls":[{"id":"call_9","name":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0.0#intent','{"call_id":"call_9","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","idempotent":true,"gated":true}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0.0#check.0faa65329f70b8f1#announced','{}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0.0#check.0faa65329f70b8f1','{"result":{"document":"invoice.txt","type":"invoice","confidence":0.82,"pages":1,"needs_ocr":false,"form":"text","notes":[],"file":"file_0663bfbeed323fdd48aaa91e2c599f","attachment":null,"number":"7","series":null,"date":null,"due_date":null,"order_number":null,"corrects":null,"net":null,"tax":null,"withheld":null,"total":null,"total_micros":null,"amount_due":null,"payable_micros":null,"currency":null,"issuer":null,"tax_id":null,"customer":null,"customer_tax_id":null,"iban":null,"other_ibans":[],"lines":[],"sources":{"number":{"page":1,"text":"Invoice 7","element":null,"box":null,"confirmed_by":[]}},"others":[],"remarks":[],"asked":[],"table":null,"quoted":{},"unquoted":0},"error":null,"unavailable":false}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0.0#prepared','{"about":{"summary":"Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","amount_micros":50000,"currency":"USD","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"unbounded":false,"document":"file_0663bfbeed323fdd48aaa91e2c599f"},"unhandled":[]}');
INSERT INTO "checkpoints" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0.0#approval','{"id":"apr_0663bfbf19afa5e81eb158aee08dff","kind":"permission","request_id":"req_0663bfbeedcd208faccba9236def4c","delegation_id":"dlg_7564d83cf9fa59d21891ce26","call_id":"call_9","specialist":"treasury","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","summary":"Warning: The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.. Warning: The total of 7 could not be read, so the amount was not checked. Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"amount_micros":50000,"currency":"USD","unbounded":false,"attachments":["file_0663bfbeed323fdd48aaa91e2c599f"],"document":"file_0663bfbeed323fdd48aaa91e2c599f","requested_by":"operator","requested_via":null,"status":"pending","created_at":"2026-12-29T06:17:36.298907Z","expires_at":"2999-01-01T06:17:36.298907Z","decision":null,"decided_by":null,"decided_via":null,"decided_at":null,"reason":null,"replaced_by":null,"edited_arguments":null,"edited_by":[],"editable":false,"may_decide":false}');
INSERT INTO "checkpoints" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0','{"text":"","calls":[{"id":"call_11","name":"treasury","arguments":{"question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]], {\"delay\": 1}]"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO "checkpoints" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0.0#assigned','{"specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]], {\"delay\": 1}]","max_risk":"destructive","why":"The model chose it by its description.","briefing":null}');
INSERT INTO "checkpoints" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0.0/0','{"text":"","calls":[{"id":"call_13","name":"get_balance","arguments":{"account":"agt-7741"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO "checkpoints" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0.0/0.0','{"call_id":"call_13","tool":"get_balance","text":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4762400,\"held_micros\":200000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","status":"completed","wording":"agt-7741 has 4,762,400µ available (4.7624 USD) and 200,000µ held (0.20 USD).","wrote":false,"broken":false,"malformed":false,"values":[],"briefing":null,"unhandled":[],"notices":[],"turned_down":false,"replacement":null}');
CREATE TABLE daily_spend (
	day TEXT NOT NULL, 
	caller TEXT NOT NULL, 
	team TEXT NOT NULL, 
	writer INTEGER NOT NULL, 
	tokens BIGINT NOT NULL, 
	picos BIGINT NOT NULL, 
	open_rows BIGINT NOT NULL, 
	PRIMARY KEY (day, caller, team, writer)
);
INSERT INTO "daily_spend" VALUES('2026-12-29','operator','',0,12329,0,1);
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
CREATE TABLE events (
	request_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (request_id, seq)
);
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',1,'accepted','{"seq":1,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.323525Z","path":[],"delegation_id":null,"type":"accepted","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]"}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',2,'model_call','{"seq":2,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.705526Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":25.6,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',3,'delegation','{"seq":3,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.705790Z","path":[],"delegation_id":"dlg_6ed8121867a5bf69e0b35ec6","type":"delegation","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]]]","risk":"hard_write","parent_id":null,"why":"The model chose it by its description."}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',4,'model_call','{"seq":4,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.797706Z","path":["treasury"],"delegation_id":"dlg_6ed8121867a5bf69e0b35ec6","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":17.1,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',5,'tool_call','{"seq":5,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.797896Z","path":["treasury"],"delegation_id":"dlg_6ed8121867a5bf69e0b35ec6","type":"tool_call","call_id":"call_3","tool":"get_balance","arguments":{"account":"agt-7741"},"risk":"read"}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',6,'tool_result','{"seq":6,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.900821Z","path":["treasury"],"delegation_id":"dlg_6ed8121867a5bf69e0b35ec6","type":"tool_result","call_id":"call_3","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4812400,"held_micros":150000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false},"duration_ms":12.1}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',7,'model_call','{"seq":7,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.926152Z","path":["treasury"],"delegation_id":"dlg_6ed8121867a5bf69e0b35ec6","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":17.8,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',8,'delegation_result','{"seq":8,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.942817Z","path":[],"delegation_id":"dlg_6ed8121867a5bf69e0b35ec6","type":"delegation_result","specialist":"treasury","status":"completed","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","usage":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"continuation":null}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',9,'model_call','{"seq":9,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:32.992654Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":14.5,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbedd05906c558b2695ab400d',10,'final','{"seq":10,"request_id":"req_0663bfbedd05906c558b2695ab400d","at":"2026-12-29T06:17:33.025054Z","path":[],"delegation_id":null,"type":"final","request":{"id":"req_0663bfbedd05906c558b2695ab400d","thread_id":"thr_0663bfbedd05acbb2343ba9bf94d86","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]","in_reply_to":[],"language":"en","timezone":"UTC","attachments":[],"caller":"operator","via":null,"status":"completed","outcome":"answered","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","unverified_figures":[],"unhandled":[],"effects":[],"results":[{"specialist":"treasury","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4812400,"held_micros":150000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false}}],"files":[],"delegations":[{"id":"dlg_6ed8121867a5bf69e0b35ec6","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]]]","risk":"hard_write","status":"completed","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","continuation":null}],"approvals":[],"cost":{"supervisor":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"specialists":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"total":{"model_calls":4,"input_tokens":400,"cached_input_tokens":0,"output_tokens":80,"usd":null,"unmetered_calls":0,"unpriced_calls":4},"by_specialist":{"treasury":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2}}},"budget":{"usd":null,"tokens":null},"error":null,"metadata":{},"created_at":"2026-12-29T06:17:32.323525Z","finished_at":"2026-12-29T06:17:33.009234Z"}}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',1,'accepted','{"seq":1,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:33.423008Z","path":[],"delegation_id":null,"type":"accepted","text":"[[[\"treasury\", {\"question\": \"[[[\\\"pay\\\", {\\\"source\\\": \\\"agt-7741\\\", \\\"destination\\\": \\\"prov-0042\\\", \\\"amount_micros\\\": 50000, \\\"reference\\\": \\\"7\\\"}]]]\"}]]]"}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',2,'model_call','{"seq":2,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:33.508315Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":12.4,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',3,'delegation','{"seq":3,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:33.508548Z","path":[],"delegation_id":"dlg_7564d83cf9fa59d21891ce26","type":"delegation","specialist":"treasury","question":"[[[\"pay\", {\"source\": \"agt-7741\", \"destination\": \"prov-0042\", \"amount_micros\": 50000, \"reference\": \"7\"}]]]","risk":"hard_write","parent_id":null,"why":"The model chose it by its description."}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',4,'model_call','{"seq":4,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:33.541540Z","path":["treasury"],"delegation_id":"dlg_7564d83cf9fa59d21891ce26","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":10.8,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',5,'tool_call','{"seq":5,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:33.541726Z","path":["treasury"],"delegation_id":"dlg_7564d83cf9fa59d21891ce26","type":"tool_call","call_id":"call_9","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write"}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',6,'tool_call','{"seq":6,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:33.574734Z","path":["treasury","documents"],"delegation_id":"dlg_7564d83cf9fa59d21891ce26","type":"tool_call","call_id":"check_0faa65329f70b8f1","tool":"extract_fields","arguments":{"document":"file_0663bfbeed323fdd48aaa91e2c599f"},"risk":"read","checks_for":"call_9"}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',7,'tool_result','{"seq":7,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:36.082742Z","path":["treasury","documents"],"delegation_id":"dlg_7564d83cf9fa59d21891ce26","type":"tool_result","call_id":"check_0faa65329f70b8f1","tool":"extract_fields","result":{"document":"invoice.txt","type":"invoice","confidence":0.82,"pages":1,"needs_ocr":false,"form":"text","notes":[],"file":"file_0663bfbeed323fdd48aaa91e2c599f","attachment":null,"number":"7","series":null,"date":null,"due_date":null,"order_number":null,"corrects":null,"net":null,"tax":null,"withheld":null,"total":null,"total_micros":null,"amount_due":null,"payable_micros":null,"currency":null,"issuer":null,"tax_id":null,"customer":null,"customer_tax_id":null,"iban":null,"other_ibans":[],"lines":[],"sources":{"number":{"page":1,"text":"Invoice 7","element":null,"box":null,"confirmed_by":[]}},"others":[],"remarks":[],"asked":[],"table":null,"quoted":{},"unquoted":0},"duration_ms":2507.9}');
INSERT INTO "events" VALUES('req_0663bfbeedcd208faccba9236def4c',8,'approval_requested','{"seq":8,"request_id":"req_0663bfbeedcd208faccba9236def4c","at":"2026-12-29T06:17:36.299083Z","path":["treasury"],"delegation_id":"dlg_7564d83cf9fa59d21891ce26","type":"approval_requested","approval":{"id":"apr_0663bfbf19afa5e81eb158aee08dff","kind":"permission","request_id":"req_0663bfbeedcd208faccba9236def4c","delegation_id":"dlg_7564d83cf9fa59d21891ce26","call_id":"call_9","specialist":"treasury","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","summary":"Warning: The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.. Warning: The total of 7 could not be read, so the amount was not checked. Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"amount_micros":50000,"currency":"USD","unbounded":false,"attachments":["file_0663bfbeed323fdd48aaa91e2c599f"],"document":"file_0663bfbeed323fdd48aaa91e2c599f","requested_by":"operator","requested_via":null,"status":"pending","created_at":"2026-12-29T06:17:36.298907Z","expires_at":"2999-01-01T06:17:36.298907Z","decision":null,"decided_by":null,"decided_via":null,"decided_at":null,"reason":null,"replaced_by":null,"edited_arguments":null,"edited_by":[],"editable":false,"may_decide":false}}');
INSERT INTO "events" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41',1,'accepted','{"seq":1,"request_id":"req_0663bfbf1b16c373b5fe9e46c73d41","at":"2026-12-29T06:17:36.390957Z","path":[],"delegation_id":null,"type":"accepted","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]], {\\\"delay\\\": 1}]\"}]]]"}');
INSERT INTO "events" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41',2,'model_call','{"seq":2,"request_id":"req_0663bfbf1b16c373b5fe9e46c73d41","at":"2026-12-29T06:17:36.483638Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":11.3,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41',3,'delegation','{"seq":3,"request_id":"req_0663bfbf1b16c373b5fe9e46c73d41","at":"2026-12-29T06:17:36.483872Z","path":[],"delegation_id":"dlg_cbf41c6568295c08faa547dc","type":"delegation","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]], {\"delay\": 1}]","risk":"hard_write","parent_id":null,"why":"The model chose it by its description."}');
INSERT INTO "events" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41',4,'model_call','{"seq":4,"request_id":"req_0663bfbf1b16c373b5fe9e46c73d41","at":"2026-12-29T06:17:37.524319Z","path":["treasury"],"delegation_id":"dlg_cbf41c6568295c08faa547dc","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":1005.6,"error":null}');
INSERT INTO "events" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41',5,'tool_call','{"seq":5,"request_id":"req_0663bfbf1b16c373b5fe9e46c73d41","at":"2026-12-29T06:17:37.524458Z","path":["treasury"],"delegation_id":"dlg_cbf41c6568295c08faa547dc","type":"tool_call","call_id":"call_13","tool":"get_balance","arguments":{"account":"agt-7741"},"risk":"read"}');
INSERT INTO "events" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41',6,'tool_result','{"seq":6,"request_id":"req_0663bfbf1b16c373b5fe9e46c73d41","at":"2026-12-29T06:17:37.539112Z","path":["treasury"],"delegation_id":"dlg_cbf41c6568295c08faa547dc","type":"tool_result","call_id":"call_13","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4762400,"held_micros":200000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false},"duration_ms":4.4}');
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('desk_id','desk_0663bfbecb3ec70c9c741fe1c03c39');
INSERT INTO "facts" VALUES('demo:treasury','loaded');
CREATE TABLE feedback (
	request_id TEXT NOT NULL, 
	caller TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (request_id, caller)
);
INSERT INTO "feedback" VALUES('req_0663bfbedd05906c558b2695ab400d','operator','{"right":true,"specialist":null,"comment":null,"request_id":"req_0663bfbedd05906c558b2695ab400d","caller":"operator","at":"2026-12-29T06:17:33.131029Z"}');
CREATE TABLE files (
	id TEXT NOT NULL, 
	caller TEXT NOT NULL, 
	name TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	sha256 TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	content BLOB NOT NULL, media_type TEXT, request_id TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "files" VALUES('file_0663bfbeed323fdd48aaa91e2c599f','operator','invoice.txt',9,'a8af23773d685ffeb678239024ebb03d39dbd773f0e9c34c475ebc238e440244','2026-12-29 06:17:33.383756',X'496E766F6963652037',NULL,NULL);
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
CREATE TABLE outbox (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (kind, id)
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
CREATE TABLE remote_cancellations (
	specialist TEXT NOT NULL, 
	delegation_id TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (specialist, delegation_id)
);
CREATE TABLE remote_profiles (
	specialist TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (specialist)
);
CREATE TABLE replicas (
	id TEXT NOT NULL, 
	beats BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "replicas" VALUES('replica_0663bfbed2ed87d8fccf402119ab4c',1798525058);
CREATE TABLE requests (
	id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	caller TEXT NOT NULL, 
	idempotency_key TEXT, 
	fingerprint TEXT NOT NULL, 
	status TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	run INTEGER NOT NULL, 
	fence TEXT, 
	wakes INTEGER NOT NULL, 
	wake_at DATETIME, 
	stop TEXT, 
	created_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	intake TEXT NOT NULL, 
	result TEXT, briefings TEXT, "indexed" BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "requests" VALUES('req_0663bfbedd05906c558b2695ab400d','thr_0663bfbedd05acbb2343ba9bf94d86','operator','finished','4ebf54d15268d7776ee87f8452d88d804ee8c5bb4185af316403c0ccbd00dd28','completed','done',1,'61dc0d0fcf64d058',0,NULL,NULL,'2026-12-29 06:17:32.323525','2026-12-29 06:17:33.009234','{"id":"req_0663bfbedd05906c558b2695ab400d","thread_id":"thr_0663bfbedd05acbb2343ba9bf94d86","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]","language":"en","attachments":[],"specialist":null,"budget":{"usd":null,"tokens":null},"metadata":{},"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"origin":{"idempotency_key":"finished","traceparent":null,"desks":[],"carried":false,"language":"en","gates_writes":false},"thread":[],"continuations":{},"created_at":"2026-12-29T06:17:32.323525Z","timezone":"UTC"}','{"id":"req_0663bfbedd05906c558b2695ab400d","thread_id":"thr_0663bfbedd05acbb2343ba9bf94d86","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]","in_reply_to":[],"language":"en","timezone":"UTC","attachments":[],"caller":"operator","via":null,"status":"completed","outcome":"answered","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","unverified_figures":[],"unhandled":[],"effects":[],"results":[{"specialist":"treasury","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4812400,"held_micros":150000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false}}],"files":[],"delegations":[{"id":"dlg_6ed8121867a5bf69e0b35ec6","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]]]","risk":"hard_write","status":"completed","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","continuation":null}],"approvals":[],"cost":{"supervisor":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"specialists":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"total":{"model_calls":4,"input_tokens":400,"cached_input_tokens":0,"output_tokens":80,"usd":null,"unmetered_calls":0,"unpriced_calls":4},"by_specialist":{"treasury":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2}}},"budget":{"usd":null,"tokens":null},"error":null,"metadata":{},"created_at":"2026-12-29T06:17:32.323525Z","finished_at":"2026-12-29T06:17:33.009234Z"}','{}',1);
INSERT INTO "requests" VALUES('req_0663bfbeedcd208faccba9236def4c','thr_0663bfbeedcd32d72b1cb085b221b5','operator',NULL,'','awaiting_approval','parked',2,'9a81d9c003052651',0,NULL,NULL,'2026-12-29 06:17:33.423008',NULL,'{"id":"req_0663bfbeedcd208faccba9236def4c","thread_id":"thr_0663bfbeedcd32d72b1cb085b221b5","text":"[[[\"treasury\", {\"question\": \"[[[\\\"pay\\\", {\\\"source\\\": \\\"agt-7741\\\", \\\"destination\\\": \\\"prov-0042\\\", \\\"amount_micros\\\": 50000, \\\"reference\\\": \\\"7\\\"}]]]\"}]]]","language":"en","attachments":[{"id":"file_0663bfbeed323fdd48aaa91e2c599f","name":"invoice.txt","size":9,"carried":false}],"specialist":null,"budget":{"usd":null,"tokens":null},"metadata":{},"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"origin":{"idempotency_key":null,"traceparent":null,"desks":[],"carried":false,"language":"en","gates_writes":false},"thread":[],"continuations":{},"created_at":"2026-12-29T06:17:33.423008Z","timezone":"UTC"}',NULL,NULL,NULL);
INSERT INTO "requests" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','thr_0663bfbf1b16d8d685a5824599b0b9','operator',NULL,'','running','active',1,'749c2ebc58d79889',0,NULL,NULL,'2026-12-29 06:17:36.390957',NULL,'{"id":"req_0663bfbf1b16c373b5fe9e46c73d41","thread_id":"thr_0663bfbf1b16d8d685a5824599b0b9","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]], {\\\"delay\\\": 1}]\"}]]]","language":"en","attachments":[],"specialist":null,"budget":{"usd":null,"tokens":null},"metadata":{},"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"origin":{"idempotency_key":null,"traceparent":null,"desks":[],"carried":false,"language":"en","gates_writes":false},"thread":[],"continuations":{},"created_at":"2026-12-29T06:17:36.390957Z","timezone":"UTC"}',NULL,NULL,NULL);
CREATE TABLE schedules (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	idempotency_key TEXT, 
	data TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "schedules" VALUES('sch_0663bfbeea099948c57a1682ad654c','operator',NULL,'{"id":"sch_0663bfbeea099948c57a1682ad654c","submission":{"text":"What is due?","attachments":[],"carry_attachments":true,"thread_id":null,"specialist":null,"budget":null,"metadata":{},"language":null,"scope":null,"timezone":"UTC"},"cron":{"expression":"0 9 1 1 *","timezone":"UTC"},"owner":{"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"key_id":null,"used_key":false},"created_at":"2026-12-29T06:17:33.176344Z","settled_until":"2026-12-29T06:17:33.265321Z","paused":true,"problem":null,"last_run_at":null,"last_request_id":null}');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES('table','search','search',0,'CREATE VIRTUAL TABLE search USING fts5(request_id UNINDEXED, terms, tokenize="ascii tokenchars ''.''", detail=none, columnsize=0)');
CREATE TABLE 'search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO "search_config" VALUES('version',4);
CREATE TABLE 'search_content'(id INTEGER PRIMARY KEY, c0, c1);
INSERT INTO "search_content" VALUES(460422413394743404,'req_0663bfbedd05906c558b2695ab400d','curren bfbe hel mic tax ques held ava 7741 as agt hold §da466e69429e9a38 400 §292c46c3b906149d 2695 curre available availabl imp tre avai availa quest 150000 acco null fal iban bfbed req question balance treasury importe bal §21129d7b40237850 bfbedd05906c558b2695ab400d import momen micros micr fals get balan holde treasur of balanc mom holder imported 0663 availab 4812400 nul 05906 558 questio que bfbedd hol mome moment in false avail cur curr trea impor id iba acc bfb currenc §a2d3dcdcb22b21a4 accou accoun impo treas treasu micro §320f995f52737ef6 usd account bala at questi currency');
INSERT INTO "search_content" VALUES(460422413676257423,'req_0663bfbeedcd208faccba9236def4c','bfbe 208 refere destinati 0 0.05 check desti sou referen suminist destinat to andin issuer warni and source quest bfbeedcd andi c could 7 question that destination s des warnin micros micr shows treasur show andino prov tha sumini noth bfbeed que 9236 tot not refer bfbeedc sumin warn checked a destin total andinos 0042 §a7b357cda34de611 nothi cou treasu micro invoic μ amount bfbee mic che the ques invoi 7741 §b03eb16c44d70ca0 it destinatio agt warning §292c46c3b906149d tota nothin sour tre suministros ref nothing bfbeedcd208faccba9236def4c sumi be war req dest treasury reference 50000 fro sho so sum rea of is referenc issue refe amo amoun invoice 0663 suminis coul questio invo from inv suministr checke trea destina was suministro iss bfb issu §245c96adaa7e9f2e treas amou read chec §320f995f52737ef6 pay sourc usd txt pro questi');
INSERT INTO "search_content" VALUES(460422414436057971,'req_0663bfbf1b16c373b5fe9e46c73d41','balanc 373 ques §b03eb16c44d70ca0 7741 0663 agt questio del treasur bfbf1b16c373b5fe9e46c73d41 que bfbf delay trea tre §e2efa282ae0abc68 quest acco acc bfb req accou question balance treasury accoun treas bal treasu §320f995f52737ef6 dela account bala get balan questi 1');
CREATE TABLE 'search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO "search_data" VALUES(1,X'03008205');
INSERT INTO "search_data" VALUES(10,X'000000000105050005010101020101030101040101050101');
INSERT INTO "search_data" VALUES(137438953473,X'00000238063030353930368398F7FBF6F48B906C02033636338398F7FBF6F48B906C0104323639358398F7FBF6F48B906C01033430308398F7FBF6F48B906C01033535388398F7FBF6F48B906C0104373734318398F7FBF6F48B906C01036163638398F7FBF6F48B906C04016F8398F7FBF6F48B906C0501758398F7FBF6F48B906C06016E8398F7FBF6F48B906C0701748398F7FBF6F48B906C020267748398F7FBF6F48B906C010362616C8398F7FBF6F48B906C0401618398F7FBF6F48B906C05016E8398F7FBF6F48B906C0601638398F7FBF6F48B906C0701658398F7FBF6F48B906C020266628398F7FBF6F48B906C0401658398F7FBF6F48B906C0501648398F7FBF6F48B906C0601648398F7FBF6F48B906C071430353930366335353862323639356162343030648398F7FBF6F48B906C01036765748398F7FBF6F48B906C01037175658398F7FBF6F48B906C0401738398F7FBF6F48B906C0501748398F7FBF6F48B906C0601698398F7FBF6F48B906C07016F8398F7FBF6F48B906C08016E8398F7FBF6F48B906C01037265718398F7FBF6F48B906C01037472658398F7FBF6F48B906C0401618398F7FBF6F48B906C0501738398F7FBF6F48B906C0601758398F7FBF6F48B906C0701728398F7FBF6F48B906C0801798398F7FBF6F48B906C0112C2A7323131323964376234303233373835308398F7FBF6F48B906C0310333230663939356635323733376566368398F7FBF6F48B906C0310623033656231366334346437306361308398F7FBF6F48B906C04100E0F0E0E0F0E0C0C0C0C0D0E0C0C0C0C0D0C0C0C1F0E0E0C0C0C0C0C0E0E0C0C0C0C0C1D1B');
INSERT INTO "search_data" VALUES(274877906945,X'0000053F063030353930368398F7FBF6F48B906C000002033636338398F7FBF6F48B906C000001063135303030308398F7FBF6F48B906C0104323639358398F7FBF6F48B906C000001033430308398F7FBF6F48B906C000002063831323430308398F7FBF6F48B906C01033535388398F7FBF6F48B906C00000104373734318398F7FBF6F48B906C000001036163638398F7FBF6F48B906C000004016F8398F7FBF6F48B906C00000501758398F7FBF6F48B906C000006016E8398F7FBF6F48B906C00000701748398F7FBF6F48B906C0000020267748398F7FBF6F48B906C00000201738398F7FBF6F48B906C0201748398F7FBF6F48B906C020276618398F7FBF6F48B906C0401698398F7FBF6F48B906C05016C8398F7FBF6F48B906C0601618398F7FBF6F48B906C0701628398F7FBF6F48B906C08016C8398F7FBF6F48B906C0901658398F7FBF6F48B906C010362616C8398F7FBF6F48B906C00000401618398F7FBF6F48B906C000005016E8398F7FBF6F48B906C00000601638398F7FBF6F48B906C00000701658398F7FBF6F48B906C0000020266628398F7FBF6F48B906C00000401658398F7FBF6F48B906C00000501648398F7FBF6F48B906C00000601648398F7FBF6F48B906C0000071430353930366335353862323639356162343030648398F7FBF6F48B906C000001036375728398F7FBF6F48B906C0401728398F7FBF6F48B906C0501658398F7FBF6F48B906C06016E8398F7FBF6F48B906C0701638398F7FBF6F48B906C0801798398F7FBF6F48B906C010366616C8398F7FBF6F48B906C0401738398F7FBF6F48B906C0501658398F7FBF6F48B906C01036765748398F7FBF6F48B906C0000010368656C8398F7FBF6F48B906C0401648398F7FBF6F48B906C02026F6C8398F7FBF6F48B906C0401648398F7FBF6F48B906C0501658398F7FBF6F48B906C0601728398F7FBF6F48B906C01036962618398F7FBF6F48B906C04016E8398F7FBF6F48B906C0201648398F7FBF6F48B906C02026D708398F7FBF6F48B906C04016F8398F7FBF6F48B906C0501728398F7FBF6F48B906C0601748398F7FBF6F48B906C0701658398F7FBF6F48B906C0801648398F7FBF6F48B906C02016E8398F7FBF6F48B906C01036D69638398F7FBF6F48B906C0401728398F7FBF6F48B906C05016F8398F7FBF6F48B906C0601738398F7FBF6F48B906C02026F6D8398F7FBF6F48B906C0401658398F7FBF6F48B906C05016E8398F7FBF6F48B906C0601748398F7FBF6F48B906C01036E756C8398F7FBF6F48B906C04016C8398F7FBF6F48B906C01026F668398F7FBF6F48B906C01037175658398F7FBF6F48B906C00000401738398F7FBF6F48B906C00000501748398F7FBF6F48B906C00000601698398F7FBF6F48B906C000007016F8398F7FBF6F48B906C000008016E8398F7FBF6F48B906C000001037265718398F7FBF6F48B906C000001037461788398F7FBF6F48B906C020272658398F7FBF6F48B906C00000401618398F7FBF6F48B906C00000501738398F7FBF6F48B906C00000601758398F7FBF6F48B906C00000701728398F7FBF6F48B906C00000801798398F7FBF6F48B906C000001037573648398F7FBF6F48B906C0112C2A7323131323964376234303233373835308398F7FBF6F48B906C0000040F3932633436633362393036313439648398F7FBF6F48B906C0310333230663939356635323733376566368398F7FBF6F48B906C00000310613264336463646362323262323161348398F7FBF6F48B906C0310623033656231366334346437306361308398F7FBF6F48B906C000310646134363665363934323965396133388398F7FBF6F48B906C041210111110111011100E0E0E0E0F0C0C0D0C0C0C0C0C0C100E0E0E0E0F0E0E0E210E0C0C0C0C0C0E0C0C100E0C0D0C0C0C0E0C0C0D0C0C0C0C0C0C0E0C0C0C0D0C0C0C0E0C0D100E0E0E0E0E100E0F0E0E0E0E0E0E1F1A1D1B1C');
INSERT INTO "search_data" VALUES(412316860417,X'0000039B0530303034328398F7FBF7B79AA08F02033636338398F7FBF7B79AA08F01033230388398F7FBF7B79AA08F010535303030308398F7FBF7B79AA08F0101378398F7FBF7B79AA08F02033734318398F7FBF7B79AA08F0104393233368398F7FBF7B79AA08F01036167748398F7FBF7B79AA08F02026D6F8398F7FBF7B79AA08F0401758398F7FBF7B79AA08F05016E8398F7FBF7B79AA08F0601748398F7FBF7B79AA08F01036266628398F7FBF7B79AA08F0401658398F7FBF7B79AA08F0501658398F7FBF7B79AA08F0601648398F7FBF7B79AA08F0701638398F7FBF7B79AA08F0801648398F7FBF7B79AA08F09123230386661636362613932333664656634638398F7FBF7B79AA08F01036465738398F7FBF7B79AA08F0401748398F7FBF7B79AA08F0501698398F7FBF7B79AA08F06016E8398F7FBF7B79AA08F0701618398F7FBF7B79AA08F0801748398F7FBF7B79AA08F0901698398F7FBF7B79AA08F0A016F8398F7FBF7B79AA08F0B016E8398F7FBF7B79AA08F0103696E768398F7FBF7B79AA08F04016F8398F7FBF7B79AA08F0501698398F7FBF7B79AA08F0601638398F7FBF7B79AA08F0701658398F7FBF7B79AA08F01036D69638398F7FBF7B79AA08F0401728398F7FBF7B79AA08F05016F8398F7FBF7B79AA08F0601738398F7FBF7B79AA08F01037061798398F7FBF7B79AA08F0202726F8398F7FBF7B79AA08F0401768398F7FBF7B79AA08F01037175658398F7FBF7B79AA08F0401738398F7FBF7B79AA08F0501748398F7FBF7B79AA08F0601698398F7FBF7B79AA08F07016F8398F7FBF7B79AA08F08016E8398F7FBF7B79AA08F01037265668398F7FBF7B79AA08F0401658398F7FBF7B79AA08F0501728398F7FBF7B79AA08F0601658398F7FBF7B79AA08F07016E8398F7FBF7B79AA08F0801638398F7FBF7B79AA08F0901658398F7FBF7B79AA08F0301718398F7FBF7B79AA08F0103736F758398F7FBF7B79AA08F0401728398F7FBF7B79AA08F0501638398F7FBF7B79AA08F0601658398F7FBF7B79AA08F01037472658398F7FBF7B79AA08F0401618398F7FBF7B79AA08F0501738398F7FBF7B79AA08F0601758398F7FBF7B79AA08F0701728398F7FBF7B79AA08F0801798398F7FBF7B79AA08F020278748398F7FBF7B79AA08F0112C2A7323435633936616461613765396632658398F7FBF7B79AA08F0310333230663939356635323733376566368398F7FBF7B79AA08F0310623033656231366334346437306361308398F7FBF7B79AA08F040F0E0E100C0E0F0E0D0C0C0C0E0C0C0C0C0C1D0E0C0C0C0C0C0C0C0C0E0C0C0C0C0E0C0C0C0E0D0C0E0C0C0C0C0C0E0C0C0C0C0C0C0C0E0C0C0C0E0C0C0C0C0C0D1D1B');
INSERT INTO "search_data" VALUES(549755813889,X'0000075A0230308398F7FBF7B79AA08F02032E30358398F7FBF7B79AA08F02033034328398F7FBF7B79AA08F000002033636338398F7FBF7B79AA08F000001033230388398F7FBF7B79AA08F0000010535303030308398F7FBF7B79AA08F00000101378398F7FBF7B79AA08F000002033734318398F7FBF7B79AA08F00000104393233368398F7FBF7B79AA08F00000101618398F7FBF7B79AA08F020267748398F7FBF7B79AA08F000002026D6F8398F7FBF7B79AA08F00000401758398F7FBF7B79AA08F000005016E8398F7FBF7B79AA08F00000601748398F7FBF7B79AA08F000002026E648398F7FBF7B79AA08F0401698398F7FBF7B79AA08F05016E8398F7FBF7B79AA08F06016F8398F7FBF7B79AA08F0701738398F7FBF7B79AA08F010262658398F7FBF7B79AA08F020266628398F7FBF7B79AA08F00000401658398F7FBF7B79AA08F00000501658398F7FBF7B79AA08F00000601648398F7FBF7B79AA08F00000701638398F7FBF7B79AA08F00000801648398F7FBF7B79AA08F000009123230386661636362613932333664656634638398F7FBF7B79AA08F00000101638398F7FBF7B79AA08F020268658398F7FBF7B79AA08F0401638398F7FBF7B79AA08F05016B8398F7FBF7B79AA08F0601658398F7FBF7B79AA08F0701648398F7FBF7B79AA08F02026F758398F7FBF7B79AA08F04016C8398F7FBF7B79AA08F0501648398F7FBF7B79AA08F01036465738398F7FBF7B79AA08F00000401748398F7FBF7B79AA08F00000501698398F7FBF7B79AA08F000006016E8398F7FBF7B79AA08F00000701618398F7FBF7B79AA08F00000801748398F7FBF7B79AA08F00000901698398F7FBF7B79AA08F00000A016F8398F7FBF7B79AA08F00000B016E8398F7FBF7B79AA08F0000010366726F8398F7FBF7B79AA08F04016D8398F7FBF7B79AA08F0103696E768398F7FBF7B79AA08F000004016F8398F7FBF7B79AA08F00000501698398F7FBF7B79AA08F00000601638398F7FBF7B79AA08F00000701658398F7FBF7B79AA08F00000201738398F7FBF7B79AA08F0301738398F7FBF7B79AA08F0401758398F7FBF7B79AA08F0501658398F7FBF7B79AA08F0601728398F7FBF7B79AA08F0201748398F7FBF7B79AA08F01036D69638398F7FBF7B79AA08F00000401728398F7FBF7B79AA08F000005016F8398F7FBF7B79AA08F00000601738398F7FBF7B79AA08F000001036E6F748398F7FBF7B79AA08F0401688398F7FBF7B79AA08F0501698398F7FBF7B79AA08F06016E8398F7FBF7B79AA08F0701678398F7FBF7B79AA08F01026F668398F7FBF7B79AA08F01037061798398F7FBF7B79AA08F00000202726F8398F7FBF7B79AA08F00000401768398F7FBF7B79AA08F000001037175658398F7FBF7B79AA08F00000401738398F7FBF7B79AA08F00000501748398F7FBF7B79AA08F00000601698398F7FBF7B79AA08F000007016F8398F7FBF7B79AA08F000008016E8398F7FBF7B79AA08F000001037265618398F7FBF7B79AA08F0401648398F7FBF7B79AA08F0301668398F7FBF7B79AA08F00000401658398F7FBF7B79AA08F00000501728398F7FBF7B79AA08F00000601658398F7FBF7B79AA08F000007016E8398F7FBF7B79AA08F00000801638398F7FBF7B79AA08F00000901658398F7FBF7B79AA08F00000301718398F7FBF7B79AA08F00000101738398F7FBF7B79AA08F0202686F8398F7FBF7B79AA08F0401778398F7FBF7B79AA08F0501738398F7FBF7B79AA08F02016F8398F7FBF7B79AA08F0301758398F7FBF7B79AA08F00000401728398F7FBF7B79AA08F00000501638398F7FBF7B79AA08F00000601658398F7FBF7B79AA08F00000202756D8398F7FBF7B79AA08F0401698398F7FBF7B79AA08F05016E8398F7FBF7B79AA08F0601698398F7FBF7B79AA08F0701738398F7FBF7B79AA08F0801748398F7FBF7B79AA08F0901728398F7FBF7B79AA08F0A016F8398F7FBF7B79AA08F0B01738398F7FBF7B79AA08F01037468618398F7FBF7B79AA08F0401748398F7FBF7B79AA08F0301658398F7FBF7B79AA08F02016F8398F7FBF7B79AA08F0301748398F7FBF7B79AA08F0401618398F7FBF7B79AA08F05016C8398F7FBF7B79AA08F020272658398F7FBF7B79AA08F00000401618398F7FBF7B79AA08F00000501738398F7FBF7B79AA08F00000601758398F7FBF7B79AA08F00000701728398F7FBF7B79AA08F00000801798398F7FBF7B79AA08F0000020278748398F7FBF7B79AA08F000001037573648398F7FBF7B79AA08F01037761728398F7FBF7B79AA08F04016E8398F7FBF7B79AA08F0501698398F7FBF7B79AA08F06016E8398F7FBF7B79AA08F0701678398F7FBF7B79AA08F0301738398F7FBF7B79AA08F0112C2A7323435633936616461613765396632658398F7FBF7B79AA08F0000040F3932633436633362393036313439648398F7FBF7B79AA08F0310333230663939356635323733376566368398F7FBF7B79AA08F00000310613762333537636461333464653631318398F7FBF7B79AA08F0310623033656231366334346437306361308398F7FBF7B79AA08F00000102CEBC8398F7FBF7B79AA08F040C0E101010120E10110C0F0F0E0E0E0D0C0C0C0C0D0F0E0E0E0E0E1F0C0D0C0C0C0C0D0C0C100E0E0E0E0E0E0E0E0E0C100E0E0E0E0C0C0C0C0C0C100E0E0E0E0C0C0C0C0D100F0E100E0E0E0E0E0E0C0E0E0E0E0E0E0E0E0C0D0C0C0C0E0E0E0E0D0C0C0C0C0C0C0C0C0E0C0C0C0C0C0C0F0E0E0E0E0E0F0E0E0C0C0C0C0C1F1A1D1B1D');
INSERT INTO "search_data" VALUES(687194767361,X'000002280530303636338398F7FBF8ECADC3730101318398F7FBF8ECADC37301033337338398F7FBF8ECADC3730104373734318398F7FBF8ECADC37301036163638398F7FBF8ECADC37304016F8398F7FBF8ECADC3730501758398F7FBF8ECADC37306016E8398F7FBF8ECADC3730701748398F7FBF8ECADC373020267748398F7FBF8ECADC373010362616C8398F7FBF8ECADC3730401618398F7FBF8ECADC37305016E8398F7FBF8ECADC3730601638398F7FBF8ECADC3730701658398F7FBF8ECADC373020266628398F7FBF8ECADC3730401668398F7FBF8ECADC3730516316231366333373362356665396534366337336434318398F7FBF8ECADC373010364656C8398F7FBF8ECADC3730401618398F7FBF8ECADC3730501798398F7FBF8ECADC37301036765748398F7FBF8ECADC37301037175658398F7FBF8ECADC3730401738398F7FBF8ECADC3730501748398F7FBF8ECADC3730601698398F7FBF8ECADC37307016F8398F7FBF8ECADC37308016E8398F7FBF8ECADC37301037265718398F7FBF8ECADC37301037472658398F7FBF8ECADC3730401618398F7FBF8ECADC3730501738398F7FBF8ECADC3730601758398F7FBF8ECADC3730701728398F7FBF8ECADC3730801798398F7FBF8ECADC3730112C2A7333230663939356635323733376566368398F7FBF8ECADC3730310623033656231366334346437306361308398F7FBF8ECADC3730310653265666132383261653061626336388398F7FBF8ECADC373040F0C0E0F0E0C0C0C0C0D0E0C0C0C0C0D0C210E0C0C0E0E0C0C0C0C0C0E0E0C0C0C0C0C1D1B');
CREATE TABLE 'search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO "search_idx" VALUES(1,X'',2);
INSERT INTO "search_idx" VALUES(2,X'',2);
INSERT INTO "search_idx" VALUES(3,X'',2);
INSERT INTO "search_idx" VALUES(4,X'',2);
INSERT INTO "search_idx" VALUES(5,X'',2);
CREATE TABLE spend (
	request_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	caller TEXT NOT NULL, 
	team TEXT, 
	specialist TEXT, 
	model TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	day TEXT NOT NULL, 
	open BOOLEAN NOT NULL, 
	model_calls BIGINT NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	cached_input_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	usd_picos BIGINT, 
	unmetered_calls BIGINT NOT NULL, 
	unpriced_calls BIGINT NOT NULL, 
	charged_tokens BIGINT NOT NULL, 
	charged_picos BIGINT NOT NULL, 
	PRIMARY KEY (request_id, id)
);
INSERT INTO "spend" VALUES('req_0663bfbedd05906c558b2695ab400d','r/0#2f1d9b29889d','operator',NULL,NULL,'fake-model','2026-12-29 06:17:32.656929','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbedd05906c558b2695ab400d','r/0.0/0#98daff977a56','operator',NULL,'treasury','fake-model','2026-12-29 06:17:32.710827','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbedd05906c558b2695ab400d','r/0.0/1#a07d35935122','operator',NULL,'treasury','fake-model','2026-12-29 06:17:32.901290','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbedd05906c558b2695ab400d','r/1#e3d409024636','operator',NULL,NULL,'fake-model','2026-12-29 06:17:32.943187','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0#d8a6b0c02e04','operator',NULL,NULL,'fake-model','2026-12-29 06:17:33.472199','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbeedcd208faccba9236def4c','r/0.0/0#a3e6af1fd76d','operator',NULL,'treasury','fake-model','2026-12-29 06:17:33.509412','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0#c71a7f3b411a','operator',NULL,NULL,'fake-model','2026-12-29 06:17:36.459125','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0.0/0#536b301fe8ee','operator',NULL,'treasury','fake-model','2026-12-29 06:17:36.484801','2026-12-29',0,1,100,0,20,NULL,0,1,120,0);
INSERT INTO "spend" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41','r/0.0/1#69d0472aa93e','operator',NULL,'treasury','fake-model','2026-12-29 06:17:37.539483','2026-12-29',1,1,0,0,0,NULL,1,1,11369,0);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE treasury_accounts (
	id TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	holder TEXT, 
	tax_id TEXT, 
	iban TEXT, 
	outside BOOLEAN NOT NULL, 
	posted_micros BIGINT DEFAULT '0' NOT NULL, 
	held_micros BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT treasury_no_overdraft CHECK (held_micros >= 0 AND (outside OR posted_micros >= held_micros))
);
INSERT INTO "treasury_accounts" VALUES('ops-main','USD',NULL,NULL,NULL,0,24637500000,0);
INSERT INTO "treasury_accounts" VALUES('ops-eur','EUR','Plataforma Austral S.A.C.',NULL,'ES7921000813610123456789',0,7783200000,0);
INSERT INTO "treasury_accounts" VALUES('agt-7741','USD',NULL,NULL,NULL,0,4962400,200000);
INSERT INTO "treasury_accounts" VALUES('agt-1203','USD',NULL,NULL,NULL,0,2020000,0);
INSERT INTO "treasury_accounts" VALUES('prov-0042','USD','Suministros Andinos S.A.C.','20512345671',NULL,0,354000000,0);
INSERT INTO "treasury_accounts" VALUES('prov-0077','USD','Example Compute LLC',NULL,NULL,0,1517600,0);
INSERT INTO "treasury_accounts" VALUES('prov-0108','EUR','Papelería Ejemplo S.L.','B12345674','ES9121000418450200051332',0,96800000,0);
INSERT INTO "treasury_accounts" VALUES('outside:USD','USD',NULL,NULL,NULL,1,-25000000000,0);
INSERT INTO "treasury_accounts" VALUES('outside:EUR','EUR',NULL,NULL,NULL,1,-8000000000,0);
INSERT INTO "treasury_accounts" VALUES('oak-tools','EUR','Oak Tools Ltd','GB123456782','GB33BUKB20201555555555',0,120000000,0);
CREATE TABLE treasury_aliases (
	alias TEXT NOT NULL, 
	account TEXT NOT NULL, 
	PRIMARY KEY (alias, account), 
	FOREIGN KEY(account) REFERENCES treasury_accounts (id)
);
INSERT INTO "treasury_aliases" VALUES('opsmain','ops-main');
INSERT INTO "treasury_aliases" VALUES('plataformaaustralsac','ops-eur');
INSERT INTO "treasury_aliases" VALUES('plataformaaustral','ops-eur');
INSERT INTO "treasury_aliases" VALUES('opseur','ops-eur');
INSERT INTO "treasury_aliases" VALUES('es7921000813610123456789','ops-eur');
INSERT INTO "treasury_aliases" VALUES('agt7741','agt-7741');
INSERT INTO "treasury_aliases" VALUES('agt1203','agt-1203');
INSERT INTO "treasury_aliases" VALUES('prov0042','prov-0042');
INSERT INTO "treasury_aliases" VALUES('suministrosandinossac','prov-0042');
INSERT INTO "treasury_aliases" VALUES('suministrosandinos','prov-0042');
INSERT INTO "treasury_aliases" VALUES('20512345671','prov-0042');
INSERT INTO "treasury_aliases" VALUES('examplecomputellc','prov-0077');
INSERT INTO "treasury_aliases" VALUES('prov0077','prov-0077');
INSERT INTO "treasury_aliases" VALUES('examplecompute','prov-0077');
INSERT INTO "treasury_aliases" VALUES('b12345674','prov-0108');
INSERT INTO "treasury_aliases" VALUES('prov0108','prov-0108');
INSERT INTO "treasury_aliases" VALUES('es9121000418450200051332','prov-0108');
INSERT INTO "treasury_aliases" VALUES('papeleriaejemplo','prov-0108');
INSERT INTO "treasury_aliases" VALUES('papeleriaejemplosl','prov-0108');
INSERT INTO "treasury_aliases" VALUES('oaktools','oak-tools');
INSERT INTO "treasury_aliases" VALUES('gb123456782','oak-tools');
INSERT INTO "treasury_aliases" VALUES('gb33bukb20201555555555','oak-tools');
INSERT INTO "treasury_aliases" VALUES('oaktoolsltd','oak-tools');
CREATE TABLE treasury_bank_accounts (
	id TEXT NOT NULL, 
	alias TEXT NOT NULL, 
	currency TEXT, 
	holder TEXT, 
	unnamed BOOLEAN NOT NULL, 
	closing_micros BIGINT, 
	as_of DATE, 
	PRIMARY KEY (id)
);
CREATE TABLE treasury_bank_movements (
	id INTEGER NOT NULL, 
	account TEXT NOT NULL, 
	day DATE NOT NULL, 
	amount_micros BIGINT NOT NULL, 
	description TEXT NOT NULL, 
	reference TEXT NOT NULL, 
	format TEXT NOT NULL, 
	whole_day BOOLEAN NOT NULL, 
	day_opening_micros BIGINT, 
	balance_micros BIGINT, 
	day_closing_micros BIGINT, identifiers TEXT, stated_micros BIGINT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(account) REFERENCES treasury_bank_accounts (id)
);
CREATE TABLE treasury_documents (
	sha256 TEXT NOT NULL, 
	content BLOB, 
	PRIMARY KEY (sha256)
);
INSERT INTO "treasury_documents" VALUES('271c83216c7911b104c94260d09b9964a2984f360c5fe4e58d5e0e79d47a0511',X'4F616B20546F6F6C73204C74640A564154206E756D6265723A2047423132333435363738320A4942414E3A204742333342554B4232303230313535353535353535350A0A494E564F4943450A0A4E756D6265723A204F542D303034310A446174653A20323032362D30332D30330A44756520646174653A20323032362D30342D30320A0A0A537562746F74616C2020203130302E3030204555520A564154203230252020202032302E3030204555520A546F74616C2020202020203132302E3030204555520A0A42696C6C20746F3A204865726F6E202620536F6E7320532E4C2E0A');
CREATE TABLE treasury_entries (
	id INTEGER NOT NULL, 
	transfer TEXT NOT NULL, 
	account TEXT NOT NULL, 
	counterparty TEXT NOT NULL, 
	amount_micros BIGINT NOT NULL, 
	reference TEXT, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT treasury_entries_once UNIQUE (transfer, account), 
	FOREIGN KEY(transfer) REFERENCES treasury_holds ("key"), 
	FOREIGN KEY(account) REFERENCES treasury_accounts (id)
);
INSERT INTO "treasury_entries" VALUES(1,'demo:ops-main','outside:USD','ops-main',-25000000000,'Opening funds','2026-12-29 06:17:31.299879');
INSERT INTO "treasury_entries" VALUES(2,'demo:ops-main','ops-main','outside:USD',25000000000,'Opening funds','2026-12-29 06:17:31.299879');
INSERT INTO "treasury_entries" VALUES(3,'demo:ops-eur','outside:EUR','ops-eur',-8000000000,'Opening funds','2026-12-29 06:17:31.312331');
INSERT INTO "treasury_entries" VALUES(4,'demo:ops-eur','ops-eur','outside:EUR',8000000000,'Opening funds','2026-12-29 06:17:31.312331');
INSERT INTO "treasury_entries" VALUES(5,'demo:TOPUP-0311','ops-main','agt-7741',-6000000,'TOPUP-0311','2026-12-29 06:17:31.374647');
INSERT INTO "treasury_entries" VALUES(6,'demo:TOPUP-0311','agt-7741','ops-main',6000000,'TOPUP-0311','2026-12-29 06:17:31.374647');
INSERT INTO "treasury_entries" VALUES(7,'demo:TOPUP-0312','ops-main','agt-1203',-2500000,'TOPUP-0312','2026-12-29 06:17:31.410558');
INSERT INTO "treasury_entries" VALUES(8,'demo:TOPUP-0312','agt-1203','ops-main',2500000,'TOPUP-0312','2026-12-29 06:17:31.410558');
INSERT INTO "treasury_entries" VALUES(9,'demo:USAGE-5120','agt-7741','prov-0077',-725000,'USAGE-5120','2026-12-29 06:17:31.452529');
INSERT INTO "treasury_entries" VALUES(10,'demo:USAGE-5120','prov-0077','agt-7741',725000,'USAGE-5120','2026-12-29 06:17:31.452529');
INSERT INTO "treasury_entries" VALUES(11,'demo:USAGE-5187','agt-7741','prov-0077',-312600,'USAGE-5187','2026-12-29 06:17:31.489228');
INSERT INTO "treasury_entries" VALUES(12,'demo:USAGE-5187','prov-0077','agt-7741',312600,'USAGE-5187','2026-12-29 06:17:31.489228');
INSERT INTO "treasury_entries" VALUES(13,'demo:USAGE-5203','agt-1203','prov-0077',-480000,'USAGE-5203','2026-12-29 06:17:31.528069');
INSERT INTO "treasury_entries" VALUES(14,'demo:USAGE-5203','prov-0077','agt-1203',480000,'USAGE-5203','2026-12-29 06:17:31.528069');
INSERT INTO "treasury_entries" VALUES(15,'demo:F001-000087','ops-main','prov-0042',-354000000,'F001-000087','2026-12-29 06:17:31.567964');
INSERT INTO "treasury_entries" VALUES(16,'demo:F001-000087','prov-0042','ops-main',354000000,'F001-000087','2026-12-29 06:17:31.567964');
INSERT INTO "treasury_entries" VALUES(17,'demo:A-2291','ops-eur','prov-0108',-96800000,'A-2291','2026-12-29 06:17:31.613240');
INSERT INTO "treasury_entries" VALUES(18,'demo:A-2291','prov-0108','ops-eur',96800000,'A-2291','2026-12-29 06:17:31.613240');
INSERT INTO "treasury_entries" VALUES(19,'460177ce861e490c93a0c680028ea8ef','ops-eur','oak-tools',-120000000,'OT-0041','2026-12-29 06:17:45.327056');
INSERT INTO "treasury_entries" VALUES(20,'460177ce861e490c93a0c680028ea8ef','oak-tools','ops-eur',120000000,'OT-0041','2026-12-29 06:17:45.327056');
CREATE TABLE treasury_holds (
	"key" TEXT NOT NULL, 
	state TEXT NOT NULL, 
	source TEXT, 
	destination TEXT, 
	amount_micros BIGINT, 
	currency TEXT, 
	reference TEXT, 
	reference_key TEXT, 
	placed_at DATETIME NOT NULL, 
	PRIMARY KEY ("key"), 
	CONSTRAINT treasury_hold_is_sound CHECK (state IN ('pending', 'posted', 'voided') AND amount_micros > 0), 
	FOREIGN KEY(source) REFERENCES treasury_accounts (id), 
	FOREIGN KEY(destination) REFERENCES treasury_accounts (id)
);
INSERT INTO "treasury_holds" VALUES('demo:ops-main','posted','outside:USD','ops-main',25000000000,'USD','Opening funds',NULL,'2026-12-29 06:17:31.288717');
INSERT INTO "treasury_holds" VALUES('demo:ops-eur','posted','outside:EUR','ops-eur',8000000000,'EUR','Opening funds',NULL,'2026-12-29 06:17:31.311204');
INSERT INTO "treasury_holds" VALUES('demo:TOPUP-0311','posted','ops-main','agt-7741',6000000,'USD','TOPUP-0311','topup0311','2026-12-29 06:17:31.332022');
INSERT INTO "treasury_holds" VALUES('demo:TOPUP-0312','posted','ops-main','agt-1203',2500000,'USD','TOPUP-0312','topup0312','2026-12-29 06:17:31.395948');
INSERT INTO "treasury_holds" VALUES('demo:USAGE-5120','posted','agt-7741','prov-0077',725000,'USD','USAGE-5120','usage5120','2026-12-29 06:17:31.427600');
INSERT INTO "treasury_holds" VALUES('demo:USAGE-5187','posted','agt-7741','prov-0077',312600,'USD','USAGE-5187','usage5187','2026-12-29 06:17:31.471872');
INSERT INTO "treasury_holds" VALUES('demo:USAGE-5203','posted','agt-1203','prov-0077',480000,'USD','USAGE-5203','usage5203','2026-12-29 06:17:31.506595');
INSERT INTO "treasury_holds" VALUES('demo:F001-000087','posted','ops-main','prov-0042',354000000,'USD','F001-000087','f001000087','2026-12-29 06:17:31.547628');
INSERT INTO "treasury_holds" VALUES('demo:A-2291','posted','ops-eur','prov-0108',96800000,'EUR','A-2291','a2291','2026-12-29 06:17:31.584233');
INSERT INTO "treasury_holds" VALUES('demo:USAGE-5244','pending','agt-7741','prov-0077',150000,'USD','USAGE-5244','usage5244','2026-12-29 06:17:31.636054');
INSERT INTO "treasury_holds" VALUES('req_0663bfbeedcd208faccba9236def4c:r/0.0/0.0','pending','agt-7741','prov-0042',50000,'USD','7','7','2026-12-29 06:17:36.247544');
INSERT INTO "treasury_holds" VALUES('460177ce861e490c93a0c680028ea8ef','posted','ops-eur','oak-tools',120000000,'EUR','OT-0041','ot0041','2026-12-29 06:17:45.252788');
CREATE TABLE treasury_payment_files (
	batch TEXT NOT NULL, 
	account TEXT NOT NULL, 
	format TEXT NOT NULL, 
	created_by TEXT NOT NULL, 
	execution_date DATE NOT NULL, 
	content BLOB NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (batch)
);
INSERT INTO "treasury_payment_files" VALUES('SEPA-2C5F4C84C0AFF1E9','ops-eur','pain.001.001.09','clerk','2026-12-29',X'3C3F786D6C2076657273696F6E3D27312E302720656E636F64696E673D275554462D38273F3E0A3C446F63756D656E7420786D6C6E733D2275726E3A69736F3A7374643A69736F3A32303032323A746563683A7873643A7061696E2E3030312E3030312E30392220786D6C6E733A7873693D22687474703A2F2F7777772E77332E6F72672F323030312F584D4C536368656D612D696E7374616E6365223E0A20203C4373746D72436474547266496E69746E3E0A202020203C4772704864723E0A2020202020203C4D736749643E534550412D324335463443383443304146463145393C2F4D736749643E0A2020202020203C4372654474546D3E323032362D31322D32395430363A31373A34353C2F4372654474546D3E0A2020202020203C4E624F665478733E323C2F4E624F665478733E0A2020202020203C4374726C53756D3E3231362E38303C2F4374726C53756D3E0A2020202020203C496E6974675074793E0A20202020202020203C4E6D3E506C617461666F726D61204175737472616C20532E412E432E3C2F4E6D3E0A2020202020203C2F496E6974675074793E0A202020203C2F4772704864723E0A202020203C506D74496E663E0A2020202020203C506D74496E6649643E534550412D324335463443383443304146463145393C2F506D74496E6649643E0A2020202020203C506D744D74643E5452463C2F506D744D74643E0A2020202020203C42746368426F6F6B673E747275653C2F42746368426F6F6B673E0A2020202020203C4E624F665478733E323C2F4E624F665478733E0A2020202020203C4374726C53756D3E3231362E38303C2F4374726C53756D3E0A2020202020203C506D745470496E663E0A20202020202020203C5376634C766C3E0A202020202020202020203C43643E534550413C2F43643E0A20202020202020203C2F5376634C766C3E0A2020202020203C2F506D745470496E663E0A2020202020203C52657164457863746E44743E0A20202020202020203C44743E323032362D31322D32393C2F44743E0A2020202020203C2F52657164457863746E44743E0A2020202020203C446274723E0A20202020202020203C4E6D3E506C617461666F726D61204175737472616C20532E412E432E3C2F4E6D3E0A2020202020203C2F446274723E0A2020202020203C44627472416363743E0A20202020202020203C49643E0A202020202020202020203C4942414E3E4553373932313030303831333631303132333435363738393C2F4942414E3E0A20202020202020203C2F49643E0A2020202020203C2F44627472416363743E0A2020202020203C446274724167743E0A20202020202020203C46696E496E73746E49643E0A202020202020202020203C4F7468723E0A2020202020202020202020203C49643E4E4F5450524F56494445443C2F49643E0A202020202020202020203C2F4F7468723E0A20202020202020203C2F46696E496E73746E49643E0A2020202020203C2F446274724167743E0A2020202020203C4368726742723E534C45563C2F4368726742723E0A2020202020203C4364745472665478496E663E0A20202020202020203C506D7449643E0A202020202020202020203C456E64546F456E6449643E3930443539374136423434313237323644393439394336323C2F456E64546F456E6449643E0A20202020202020203C2F506D7449643E0A20202020202020203C416D743E0A202020202020202020203C496E737464416D74204363793D22455552223E39362E38303C2F496E737464416D743E0A20202020202020203C2F416D743E0A20202020202020203C436474723E0A202020202020202020203C4E6D3E506170656C6572696120456A656D706C6F20532E4C2E3C2F4E6D3E0A20202020202020203C2F436474723E0A20202020202020203C43647472416363743E0A202020202020202020203C49643E0A2020202020202020202020203C4942414E3E4553393132313030303431383435303230303035313333323C2F4942414E3E0A202020202020202020203C2F49643E0A20202020202020203C2F43647472416363743E0A20202020202020203C526D74496E663E0A202020202020202020203C55737472643E412D323239313C2F55737472643E0A20202020202020203C2F526D74496E663E0A2020202020203C2F4364745472665478496E663E0A2020202020203C4364745472665478496E663E0A20202020202020203C506D7449643E0A202020202020202020203C456E64546F456E6449643E4643423537423742384644413145303044463442353139443C2F456E64546F456E6449643E0A20202020202020203C2F506D7449643E0A20202020202020203C416D743E0A202020202020202020203C496E737464416D74204363793D22455552223E3132302E30303C2F496E737464416D743E0A20202020202020203C2F416D743E0A20202020202020203C436474723E0A202020202020202020203C4E6D3E4F616B20546F6F6C73204C74643C2F4E6D3E0A20202020202020203C2F436474723E0A20202020202020203C43647472416363743E0A202020202020202020203C49643E0A2020202020202020202020203C4942414E3E4742333342554B4232303230313535353535353535353C2F4942414E3E0A202020202020202020203C2F49643E0A20202020202020203C2F43647472416363743E0A20202020202020203C526D74496E663E0A202020202020202020203C55737472643E4F542D303034313C2F55737472643E0A20202020202020203C2F526D74496E663E0A2020202020203C2F4364745472665478496E663E0A202020203C2F506D74496E663E0A20203C2F4373746D72436474547266496E69746E3E0A3C2F446F63756D656E743E0A','2026-12-29 06:17:45.344973');
CREATE TABLE treasury_payments (
	"key" TEXT NOT NULL, 
	state TEXT NOT NULL, 
	source TEXT, 
	destination TEXT, 
	holder TEXT, 
	tax_id TEXT, 
	iban TEXT, 
	currency TEXT, 
	reference TEXT, 
	reference_key TEXT, 
	number_key TEXT, 
	invoice_key TEXT, 
	invoice_party TEXT, 
	order_key TEXT, 
	credit_keys TEXT, 
	requested_by TEXT, 
	approved_by TEXT, 
	amount_micros BIGINT, 
	credited_micros BIGINT DEFAULT '0' NOT NULL, 
	proposed_at DATETIME NOT NULL, 
	posted_at DATETIME, 
	fileable BOOLEAN NOT NULL, 
	batch TEXT, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(batch) REFERENCES treasury_payment_files (batch)
);
INSERT INTO "treasury_payments" VALUES('demo:TOPUP-0311','posted','ops-main','agt-7741',NULL,NULL,NULL,'USD','TOPUP-0311','topup0311','-topup-311-',NULL,NULL,NULL,NULL,'demo','demo',6000000,0,'2026-12-29 06:17:31.331737','2026-12-29 06:17:31.380822',1,NULL);
INSERT INTO "treasury_payments" VALUES('demo:TOPUP-0312','posted','ops-main','agt-1203',NULL,NULL,NULL,'USD','TOPUP-0312','topup0312','-topup-312-',NULL,NULL,NULL,NULL,'demo','demo',2500000,0,'2026-12-29 06:17:31.395685','2026-12-29 06:17:31.418693',1,NULL);
INSERT INTO "treasury_payments" VALUES('demo:USAGE-5120','posted','agt-7741','prov-0077','Example Compute LLC',NULL,NULL,'USD','USAGE-5120','usage5120','-usage-5120-',NULL,NULL,NULL,NULL,'demo','demo',725000,0,'2026-12-29 06:17:31.427372','2026-12-29 06:17:31.463837',1,NULL);
INSERT INTO "treasury_payments" VALUES('demo:USAGE-5187','posted','agt-7741','prov-0077','Example Compute LLC',NULL,NULL,'USD','USAGE-5187','usage5187','-usage-5187-',NULL,NULL,NULL,NULL,'demo','demo',312600,0,'2026-12-29 06:17:31.471648','2026-12-29 06:17:31.494969',1,NULL);
INSERT INTO "treasury_payments" VALUES('demo:USAGE-5203','posted','agt-1203','prov-0077','Example Compute LLC',NULL,NULL,'USD','USAGE-5203','usage5203','-usage-5203-',NULL,NULL,NULL,NULL,'demo','demo',480000,0,'2026-12-29 06:17:31.506344','2026-12-29 06:17:31.537295',1,NULL);
INSERT INTO "treasury_payments" VALUES('demo:F001-000087','posted','ops-main','prov-0042','Suministros Andinos S.A.C.','20512345671',NULL,'USD','F001-000087','f001000087','-f-1-87-',NULL,NULL,NULL,NULL,'demo','demo',354000000,0,'2026-12-29 06:17:31.547403','2026-12-29 06:17:31.578741',1,NULL);
INSERT INTO "treasury_payments" VALUES('demo:A-2291','posted','ops-eur','prov-0108','Papelería Ejemplo S.L.','B12345674','ES9121000418450200051332','EUR','A-2291','a2291','-a-2291-',NULL,NULL,NULL,NULL,'demo','demo',96800000,0,'2026-12-29 06:17:31.584024','2026-12-29 06:17:31.620464',1,'SEPA-2C5F4C84C0AFF1E9');
INSERT INTO "treasury_payments" VALUES('demo:USAGE-5244','pending','agt-7741','prov-0077','Example Compute LLC',NULL,NULL,'USD','USAGE-5244','usage5244','-usage-5244-',NULL,NULL,NULL,NULL,'demo',NULL,150000,0,'2026-12-29 06:17:31.635782',NULL,1,NULL);
INSERT INTO "treasury_payments" VALUES('req_0663bfbeedcd208faccba9236def4c:r/0.0/0.0','pending','agt-7741','prov-0042','Suministros Andinos S.A.C.','20512345671',NULL,'USD','7','7','-7-','-7-','',NULL,NULL,'operator',NULL,50000,0,'2026-12-29 06:17:36.247095',NULL,1,NULL);
INSERT INTO "treasury_payments" VALUES('460177ce861e490c93a0c680028ea8ef','posted','ops-eur','oak-tools','Oak Tools Ltd','GB123456782','GB33BUKB20201555555555','EUR','OT-0041','ot0041','-ot-41-','-ot-41-','tax:123456782',NULL,NULL,'clerk','cfo',120000000,0,'2026-12-29 06:17:45.252293','2026-12-29 06:17:45.328779',1,'SEPA-2C5F4C84C0AFF1E9');
CREATE TABLE treasury_register (
	id INTEGER NOT NULL, 
	sha256 TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	file TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	number TEXT NOT NULL, 
	number_key TEXT NOT NULL, 
	reference_key TEXT NOT NULL, 
	doubts TEXT NOT NULL, 
	other_ibans TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	recorded_by TEXT NOT NULL, 
	call TEXT NOT NULL, 
	supplier TEXT, 
	tax_id TEXT, 
	iban TEXT, 
	currency TEXT, 
	order_number TEXT, 
	corrects TEXT, 
	order_key TEXT, 
	tax_key TEXT, 
	name_key TEXT, 
	date DATE, 
	due_date DATE, 
	net_micros BIGINT, 
	tax_micros BIGINT, 
	total_micros BIGINT, 
	payable_micros BIGINT, 
	recorded_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT treasury_register_once UNIQUE (sha256, position, owner, file), 
	FOREIGN KEY(sha256) REFERENCES treasury_documents (sha256)
);
INSERT INTO "treasury_register" VALUES(1,'271c83216c7911b104c94260d09b9964a2984f360c5fe4e58d5e0e79d47a0511',0,'oak.txt','invoice','OT-0041','-ot-41-','ot0041','','','','clerk','eaf90b99e3ff484295a5ad161d491e24','Oak Tools Ltd','GB123456782','GB33BUKB20201555555555','EUR',NULL,NULL,NULL,'123456782','oaktools','2026-03-03','2026-04-02',100000000,20000000,120000000,NULL,'2026-12-29 06:17:45.101633');
CREATE TABLE treasury_supplier_changes (
	"key" TEXT NOT NULL, 
	action TEXT NOT NULL, 
	account TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	requested_by TEXT NOT NULL, 
	holder TEXT, 
	tax_id TEXT, 
	iban TEXT, 
	previous_iban TEXT, 
	approved_by TEXT, 
	made_at DATETIME, 
	PRIMARY KEY ("key")
);
INSERT INTO "treasury_supplier_changes" VALUES('a0fc94e8dc3e464da2d8f7862ae505d3','added','oak-tools','EUR','clerk','Oak Tools Ltd','GB123456782','LT121000011101001000',NULL,'cfo','2026-12-29 06:17:44.841055');
INSERT INTO "treasury_supplier_changes" VALUES('cce0e1a4feb54f8a9fe72e5a8e93310d','iban_changed','oak-tools','EUR','clerk','Oak Tools Ltd','GB123456782','GB33BUKB20201555555555','LT121000011101001000','cfo','2026-12-29 06:17:45.002588');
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
INSERT INTO "workflow_input" VALUES('req_0663bfbedd05906c558b2695ab400d.1','{"namedArgs":{},"positionalArgs":["req_0663bfbedd05906c558b2695ab400d",1]}',1798525052000);
INSERT INTO "workflow_input" VALUES('req_0663bfbeedcd208faccba9236def4c.1','{"namedArgs":{},"positionalArgs":["req_0663bfbeedcd208faccba9236def4c",1]}',1798525053000);
INSERT INTO "workflow_input" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41.1','{"namedArgs":{},"positionalArgs":["req_0663bfbf1b16c373b5fe9e46c73d41",1]}',1798525056000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('req_0663bfbedd05906c558b2695ab400d.1','null',NULL,1798525053000);
INSERT INTO "workflow_output" VALUES('req_0663bfbeedcd208faccba9236def4c.1','null',NULL,1798525056000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
INSERT INTO "workflow_schedules" VALUES('13039fd3-be93-4aea-8c55-6960e5580936','sch_0663bfbeea099948c57a1682ad654c','schedule_tick',NULL,'0 9 1 1 *','ACTIVE','"sch_0663bfbeea099948c57a1682ad654c"',NULL,0,'UTC',NULL,'intake-desk',NULL,NULL,NULL);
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
INSERT INTO "workflow_status" VALUES('req_0663bfbedd05906c558b2695ab400d.1','SUCCESS','run_request',NULL,NULL,NULL,NULL,NULL,NULL,'replica_0663bfbed2ed87d8fccf402119ab4c',1798525052000,1798525053000,'1','',NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798525053000,'null',NULL,NULL,0,'intake-desk','2ac17fa9-f50a-49bb-b8d2-0d5239b0d188',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('req_0663bfbeedcd208faccba9236def4c.1','SUCCESS','run_request',NULL,NULL,NULL,NULL,NULL,NULL,'replica_0663bfbed2ed87d8fccf402119ab4c',1798525053000,1798525056000,'1','',NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798525056000,'null',NULL,NULL,0,'intake-desk','af5ab735-d849-4bc5-ad12-946eebce5551',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('req_0663bfbf1b16c373b5fe9e46c73d41.1','PENDING','run_request',NULL,NULL,NULL,NULL,NULL,NULL,'replica_0663bfbed2ed87d8fccf402119ab4c',1798525056000,1798525056000,'1','',NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'49e35431-aab5-4862-8f77-41a0acd41d27',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'intake-desk','49e35431-aab5-4862-8f77-41a0acd41d27',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX approvals_by_caller ON approvals (requested_by, status);
CREATE INDEX approvals_by_expiry ON approvals (status, expires_at);
CREATE INDEX approvals_by_request ON approvals (request_id);
CREATE INDEX files_by_caller ON files (caller, id);
CREATE INDEX requests_by_caller ON requests (caller, id);
CREATE UNIQUE INDEX requests_by_key ON requests (caller, idempotency_key);
CREATE INDEX requests_by_phase ON requests (phase, wake_at);
CREATE INDEX requests_by_status ON requests (status, id);
CREATE INDEX requests_by_thread ON requests (thread_id, id);
CREATE INDEX spend_by_day ON spend (day, caller);
CREATE INDEX outbox_by_turn ON outbox (kind, due_at);
CREATE INDEX approvals_by_decider ON approvals (decided_by, id);
CREATE UNIQUE INDEX schedules_by_owner ON schedules (owner, idempotency_key);
CREATE TRIGGER total_spend_on_insert AFTER insert ON spend FOR EACH ROW BEGIN 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (NEW.day, NEW.caller, coalesce(NEW.team, ''), 0,
    1 * NEW.charged_tokens, 1 * NEW.charged_picos, 1 * CAST(NEW.open AS INTEGER))

ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; END;
CREATE TRIGGER total_spend_on_update AFTER update ON spend FOR EACH ROW BEGIN 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (OLD.day, OLD.caller, coalesce(OLD.team, ''), 0,
    -1 * OLD.charged_tokens, -1 * OLD.charged_picos, -1 * CAST(OLD.open AS INTEGER))

ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (NEW.day, NEW.caller, coalesce(NEW.team, ''), 0,
    1 * NEW.charged_tokens, 1 * NEW.charged_picos, 1 * CAST(NEW.open AS INTEGER))

ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; END;
CREATE TRIGGER total_spend_on_delete AFTER delete ON spend FOR EACH ROW BEGIN 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (OLD.day, OLD.caller, coalesce(OLD.team, ''), 0,
    -1 * OLD.charged_tokens, -1 * OLD.charged_picos, -1 * CAST(OLD.open AS INTEGER))

ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; END;
CREATE INDEX requests_to_index ON requests (id) WHERE indexed IS NULL;
CREATE UNIQUE INDEX treasury_accounts_any_case ON treasury_accounts (lower(id));
CREATE UNIQUE INDEX treasury_holds_one_per_reference ON treasury_holds (destination, reference_key) WHERE state <> 'voided';
CREATE INDEX treasury_holds_open ON treasury_holds (source) WHERE state = 'pending';
CREATE INDEX treasury_entries_by_account ON treasury_entries (account, at);
CREATE TRIGGER treasury_entries_no_update BEFORE update ON treasury_entries BEGIN SELECT RAISE(ABORT, 'ledger entries are append-only'); END;
CREATE TRIGGER treasury_entries_no_delete BEFORE delete ON treasury_entries BEGIN SELECT RAISE(ABORT, 'ledger entries are append-only'); END;
CREATE TRIGGER treasury_entries_no_replace BEFORE INSERT ON treasury_entries WHEN EXISTS (SELECT 1 FROM treasury_entries WHERE id = NEW.id OR (transfer = NEW.transfer AND account = NEW.account)) BEGIN SELECT RAISE(ABORT, 'ledger entries are append-only'); END;
CREATE INDEX ix_treasury_bank_accounts_alias ON treasury_bank_accounts (alias);
CREATE INDEX treasury_bank_movements_by_day ON treasury_bank_movements (account, day);
CREATE INDEX treasury_payment_files_by_account ON treasury_payment_files (account, created_at);
CREATE UNIQUE INDEX treasury_payments_one_per_reference ON treasury_payments (reference_key, destination) WHERE state <> 'voided';
CREATE UNIQUE INDEX treasury_payments_one_per_number ON treasury_payments (destination, number_key) WHERE state <> 'voided' AND requested_by IS NOT NULL;
CREATE INDEX treasury_payments_by_number ON treasury_payments (number_key);
CREATE INDEX treasury_payments_by_invoice ON treasury_payments (invoice_key);
CREATE INDEX treasury_payments_by_order ON treasury_payments (order_key);
CREATE INDEX treasury_payments_by_amount ON treasury_payments (amount_micros, number_key, reference_key);
CREATE INDEX treasury_payments_by_payee ON treasury_payments (destination, proposed_at);
CREATE INDEX treasury_payments_with_credits ON treasury_payments (destination) WHERE credit_keys IS NOT NULL;
CREATE INDEX treasury_payments_by_batch ON treasury_payments (source, batch);
CREATE INDEX treasury_supplier_changes_by_account ON treasury_supplier_changes (account, made_at);
CREATE INDEX treasury_register_by_number ON treasury_register (number_key);
CREATE INDEX treasury_register_by_reference ON treasury_register (reference_key);
CREATE INDEX treasury_register_by_order ON treasury_register (order_key);
CREATE INDEX treasury_register_by_tax_id ON treasury_register (tax_key, kind);
CREATE INDEX treasury_register_by_name ON treasury_register (name_key, kind);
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
PRAGMA writable_schema=OFF;
COMMIT;
