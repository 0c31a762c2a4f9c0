SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
CREATE FUNCTION public.total_spend_on_delete() RETURNS trigger
    LANGUAGE plpgsql
    AS $$BEGIN 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (OLD.day, OLD.caller, coalesce(OLD.team, ''), pg_backend_pid(),
    -1 * OLD.charged_tokens, -1 * OLD.charged_picos, -1 * CAST(OLD.open AS INTEGER))
ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; RETURN NULL; END$$;
CREATE FUNCTION public.total_spend_on_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $$BEGIN 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (NEW.day, NEW.caller, coalesce(NEW.team, ''), pg_backend_pid(),
    1 * NEW.charged_tokens, 1 * NEW.charged_picos, 1 * CAST(NEW.open AS INTEGER))
ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; RETURN NULL; END$$;
CREATE FUNCTION public.total_spend_on_update() RETURNS trigger
    LANGUAGE plpgsql
    AS $$BEGIN 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (OLD.day, OLD.caller, coalesce(OLD.team, ''), pg_backend_pid(),
    -1 * OLD.charged_tokens, -1 * OLD.charged_picos, -1 * CAST(OLD.open AS INTEGER))
ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; 
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) 
VALUES (NEW.day, NEW.caller, coalesce(NEW.team, ''), pg_backend_pid(),
    1 * NEW.charged_tokens, 1 * NEW.charged_picos, 1 * CAST(NEW.open AS INTEGER))
ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
; RETURN NULL; END$$;
CREATE FUNCTION public.treasury_refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION 'ledger entries are append-only'; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.alembic_version_desk (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alembic_version_treasury (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.api_keys (
    id text NOT NULL,
    digest text NOT NULL,
    revoked_at timestamp without time zone,
    data text NOT NULL
);
CREATE TABLE public.approval_files (
    file_id text NOT NULL,
    approval_id text NOT NULL
);
CREATE TABLE public.approvals (
    id text NOT NULL,
    request_id text NOT NULL,
    requested_by text NOT NULL,
    action text NOT NULL,
    amount_micros bigint NOT NULL,
    status text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    expires_at timestamp without time zone NOT NULL,
    data text NOT NULL,
    decided_by text
);
CREATE TABLE public.checkpoints (
    request_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.daily_spend (
    day text NOT NULL,
    caller text NOT NULL,
    team text NOT NULL,
    writer integer NOT NULL,
    tokens bigint NOT NULL,
    picos bigint NOT NULL,
    open_rows bigint NOT NULL
);
CREATE TABLE public.events (
    request_id text NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.facts (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.feedback (
    request_id text NOT NULL,
    caller text NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.files (
    id text NOT NULL,
    caller text NOT NULL,
    name text NOT NULL,
    size bigint NOT NULL,
    sha256 text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    content bytea NOT NULL,
    media_type text,
    request_id text
);
CREATE TABLE public.outbox (
    kind text NOT NULL,
    id text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    due_at timestamp without time zone NOT NULL,
    attempts integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.remote_cancellations (
    specialist text NOT NULL,
    delegation_id text NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.remote_profiles (
    specialist text NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.replicas (
    id text NOT NULL,
    beats bigint NOT NULL
);
CREATE TABLE public.requests (
    id text NOT NULL,
    thread_id text NOT NULL,
    caller text NOT NULL,
    idempotency_key text,
    fingerprint text NOT NULL,
    status text NOT NULL,
    phase text NOT NULL,
    run integer NOT NULL,
    fence text,
    wakes integer NOT NULL,
    wake_at timestamp without time zone,
    stop text,
    created_at timestamp without time zone NOT NULL,
    finished_at timestamp without time zone,
    intake text NOT NULL,
    result text,
    briefings text,
    indexed boolean
);
CREATE TABLE public.schedules (
    id text NOT NULL,
    owner text NOT NULL,
    idempotency_key text,
    data text NOT NULL
);
CREATE TABLE public.search (
    request_id text NOT NULL COLLATE pg_catalog."C",
    terms tsvector NOT NULL
);
CREATE TABLE public.spend (
    request_id text NOT NULL,
    id text NOT NULL,
    caller text NOT NULL,
    team text,
    specialist text,
    model text NOT NULL,
    at timestamp without time zone NOT NULL,
    day text NOT NULL,
    open boolean NOT NULL,
    model_calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    cached_input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    usd_picos bigint,
    unmetered_calls bigint NOT NULL,
    unpriced_calls bigint NOT NULL,
    charged_tokens bigint NOT NULL,
    charged_picos bigint NOT NULL
);
CREATE TABLE public.treasury_accounts (
    id text NOT NULL,
    currency text NOT NULL,
    holder text,
    tax_id text,
    iban text,
    outside boolean NOT NULL,
    posted_micros bigint DEFAULT '0'::bigint NOT NULL,
    held_micros bigint DEFAULT '0'::bigint NOT NULL,
    CONSTRAINT treasury_no_overdraft CHECK (((held_micros >= 0) AND (outside OR (posted_micros >= held_micros))))
);
CREATE TABLE public.treasury_aliases (
    alias text NOT NULL,
    account text NOT NULL
);
CREATE TABLE public.treasury_bank_accounts (
    id text NOT NULL,
    alias text NOT NULL,
    currency text,
    holder text,
    unnamed boolean NOT NULL,
    closing_micros bigint,
    as_of date
);
CREATE TABLE public.treasury_bank_movements (
    id bigint NOT NULL,
    account text NOT NULL,
    day date NOT NULL,
    amount_micros bigint NOT NULL,
    description text NOT NULL,
    reference text NOT NULL,
    format text NOT NULL,
    whole_day boolean NOT NULL,
    day_opening_micros bigint,
    balance_micros bigint,
    day_closing_micros bigint,
    identifiers text,
    stated_micros bigint
);
CREATE SEQUENCE public.treasury_bank_movements_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.treasury_bank_movements_id_seq OWNED BY public.treasury_bank_movements.id;
CREATE TABLE public.treasury_documents (
    sha256 text NOT NULL,
    content bytea
);
CREATE TABLE public.treasury_entries (
    id bigint NOT NULL,
    transfer text NOT NULL,
    account text NOT NULL,
    counterparty text NOT NULL,
    amount_micros bigint NOT NULL,
    reference text,
    at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.treasury_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.treasury_entries_id_seq OWNED BY public.treasury_entries.id;
CREATE TABLE public.treasury_holds (
    key text NOT NULL,
    state text NOT NULL,
    source text,
    destination text,
    amount_micros bigint,
    currency text,
    reference text,
    reference_key text,
    placed_at timestamp with time zone NOT NULL,
    CONSTRAINT treasury_hold_is_sound CHECK (((state = ANY (ARRAY['pending'::text, 'posted'::text, 'voided'::text])) AND (amount_micros > 0)))
);
CREATE TABLE public.treasury_payment_files (
    batch text NOT NULL,
    account text NOT NULL,
    format text NOT NULL,
    created_by text NOT NULL,
    execution_date date NOT NULL,
    content bytea NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.treasury_payments (
    key text NOT NULL,
    state text NOT NULL,
    source text,
    destination text,
    holder text,
    tax_id text,
    iban text,
    currency text,
    reference text,
    reference_key text,
    number_key text,
    invoice_key text,
    invoice_party text,
    order_key text,
    credit_keys text,
    requested_by text,
    approved_by text,
    amount_micros bigint,
    credited_micros bigint DEFAULT '0'::bigint NOT NULL,
    proposed_at timestamp with time zone NOT NULL,
    posted_at timestamp with time zone,
    fileable boolean NOT NULL,
    batch text
);
CREATE TABLE public.treasury_register (
    id bigint NOT NULL,
    sha256 text NOT NULL,
    "position" integer NOT NULL,
    file text NOT NULL,
    kind text NOT NULL,
    number text NOT NULL,
    number_key text NOT NULL,
    reference_key text NOT NULL,
    doubts text NOT NULL,
    other_ibans text NOT NULL,
    owner text NOT NULL,
    recorded_by text NOT NULL,
    call text NOT NULL,
    supplier text,
    tax_id text,
    iban text,
    currency text,
    order_number text,
    corrects text,
    order_key text,
    tax_key text,
    name_key text,
    date date,
    due_date date,
    net_micros bigint,
    tax_micros bigint,
    total_micros bigint,
    payable_micros bigint,
    recorded_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.treasury_register_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.treasury_register_id_seq OWNED BY public.treasury_register.id;
CREATE TABLE public.treasury_supplier_changes (
    key text NOT NULL,
    action text NOT NULL,
    account text NOT NULL,
    currency text NOT NULL,
    requested_by text NOT NULL,
    holder text,
    tax_id text,
    iban text,
    previous_iban text,
    approved_by text,
    made_at timestamp with time zone
);
ALTER TABLE ONLY public.treasury_bank_movements ALTER COLUMN id SET DEFAULT nextval('public.treasury_bank_movements_id_seq'::regclass);
ALTER TABLE ONLY public.treasury_entries ALTER COLUMN id SET DEFAULT nextval('public.treasury_entries_id_seq'::regclass);
ALTER TABLE ONLY public.treasury_register ALTER COLUMN id SET DEFAULT nextval('public.treasury_register_id_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('bb5a93e3-d658-438f-9c44-a150bf3d54c8', '1', 1798525076217, 1798525076217, 'intake-desk');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.workflow_input VALUES ('req_0663bfc052014ba479ada4a4f3b75d.1', '{"namedArgs":{},"positionalArgs":["req_0663bfc052014ba479ada4a4f3b75d",1]}', 1798525076811);
INSERT INTO dbos.workflow_input VALUES ('req_0663bfc060b16a1463a54f1b95162d.1', '{"namedArgs":{},"positionalArgs":["req_0663bfc060b16a1463a54f1b95162d",1]}', 1798525077759);
INSERT INTO dbos.workflow_input VALUES ('req_0663bfc08695347345f7435ac6e2e2.1', '{"namedArgs":{},"positionalArgs":["req_0663bfc08695347345f7435ac6e2e2",1]}', 1798525080246);
INSERT INTO dbos.workflow_output VALUES ('req_0663bfc052014ba479ada4a4f3b75d.1', 'null', NULL, 1798525077401);
INSERT INTO dbos.workflow_output VALUES ('req_0663bfc060b16a1463a54f1b95162d.1', 'null', NULL, 1798525080198);
INSERT INTO dbos.workflow_schedules VALUES ('9dace42c-5657-4b9f-b7df-ec152828436e', 'sch_0663bfc05cdf42a3cfbb52c5b2de6f', 'schedule_tick', NULL, '0 9 1 1 *', 'ACTIVE', '"sch_0663bfc05cdf42a3cfbb52c5b2de6f"', NULL, false, 'UTC', NULL, 'intake-desk', NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('req_0663bfc052014ba479ada4a4f3b75d.1', 'SUCCESS', 'run_request', NULL, NULL, NULL, NULL, NULL, NULL, 'replica_0663bfc03ebd8363e1fbbab231ba8a', 1798525076808, 1798525077401, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798525077401, 'null', NULL, NULL, false, 'intake-desk', '06643a7f-c5ba-4424-af6a-7d2e74c83ab9', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('req_0663bfc060b16a1463a54f1b95162d.1', 'SUCCESS', 'run_request', NULL, NULL, NULL, NULL, NULL, NULL, 'replica_0663bfc03ebd8363e1fbbab231ba8a', 1798525077755, 1798525080198, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798525080198, 'null', NULL, NULL, false, 'intake-desk', '45f6e6f8-f538-4146-846c-34d6a59a289d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('req_0663bfc08695347345f7435ac6e2e2.1', 'PENDING', 'run_request', NULL, NULL, NULL, NULL, NULL, NULL, 'replica_0663bfc03ebd8363e1fbbab231ba8a', 1798525080243, 1798525080243, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'cfeb4c7b-e28d-47e7-b852-1bc8bc3b5433', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'intake-desk', 'cfeb4c7b-e28d-47e7-b852-1bc8bc3b5433', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.alembic_version_desk VALUES ('0008');
INSERT INTO public.alembic_version_treasury VALUES ('treasury_0003');
INSERT INTO public.approval_files VALUES ('file_0663bfc060396ccc71d25df20b2e2f', 'apr_0663bfc085a0f423ac2dadc717f669');
INSERT INTO public.approvals VALUES ('apr_0663bfc085a0f423ac2dadc717f669', 'req_0663bfc060b16a1463a54f1b95162d', 'operator', 'treasury.pay', 50000, 'pending', '2026-12-29 06:18:00.150254', '2999-01-01 06:18:00.150254', '{"id":"apr_0663bfc085a0f423ac2dadc717f669","kind":"permission","request_id":"req_0663bfc060b16a1463a54f1b95162d","delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","call_id":"call_9","specialist":"treasury","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","summary":"Warning: The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.. Warning: The total of 7 could not be read, so the amount was not checked. Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"amount_micros":50000,"currency":"USD","unbounded":false,"attachments":["file_0663bfc060396ccc71d25df20b2e2f"],"document":"file_0663bfc060396ccc71d25df20b2e2f","requested_by":"operator","requested_via":null,"status":"pending","created_at":"2026-12-29T06:18:00.150254Z","expires_at":"2999-01-01T06:18:00.150254Z","decision":null,"decided_by":null,"decided_via":null,"decided_at":null,"reason":null,"replaced_by":null,"edited_arguments":null,"edited_by":[],"editable":false,"may_decide":false}', NULL);
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0', '{"text":"","calls":[{"id":"call_7","name":"treasury","arguments":{"question":"[[[\"pay\", {\"source\": \"agt-7741\", \"destination\": \"prov-0042\", \"amount_micros\": 50000, \"reference\": \"7\"}]]]"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0#assigned', '{"specialist":"treasury","question":"[[[\"pay\", {\"source\": \"agt-7741\", \"destination\": \"prov-0042\", \"amount_micros\": 50000, \"reference\": \"7\"}]]]","max_risk":"destructive","why":"The model chose it by its description.","briefing":null}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0', '{"text":"","calls":[{"id":"call_9","name":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0.0#intent', '{"call_id":"call_9","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","idempotent":true,"gated":true}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0.0#check.630e097271867c8c#announced', '{}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0.0#check.630e097271867c8c', '{"result":{"document":"invoice.txt","type":"invoice","confidence":0.82,"pages":1,"needs_ocr":false,"form":"text","notes":[],"file":"file_0663bfc060396ccc71d25df20b2e2f","attachment":null,"number":"7","series":null,"date":null,"due_date":null,"order_number":null,"corrects":null,"net":null,"tax":null,"withheld":null,"total":null,"total_micros":null,"amount_due":null,"payable_micros":null,"currency":null,"issuer":null,"tax_id":null,"customer":null,"customer_tax_id":null,"iban":null,"other_ibans":[],"lines":[],"sources":{"number":{"page":1,"text":"Invoice 7","element":null,"box":null,"confirmed_by":[]}},"others":[],"remarks":[],"asked":[],"table":null,"quoted":{},"unquoted":0},"error":null,"unavailable":false}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0.0#prepared', '{"about":{"summary":"Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","amount_micros":50000,"currency":"USD","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"unbounded":false,"document":"file_0663bfc060396ccc71d25df20b2e2f"},"unhandled":[]}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0.0#approval', '{"id":"apr_0663bfc085a0f423ac2dadc717f669","kind":"permission","request_id":"req_0663bfc060b16a1463a54f1b95162d","delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","call_id":"call_9","specialist":"treasury","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","summary":"Warning: The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.. Warning: The total of 7 could not be read, so the amount was not checked. Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"amount_micros":50000,"currency":"USD","unbounded":false,"attachments":["file_0663bfc060396ccc71d25df20b2e2f"],"document":"file_0663bfc060396ccc71d25df20b2e2f","requested_by":"operator","requested_via":null,"status":"pending","created_at":"2026-12-29T06:18:00.150254Z","expires_at":"2999-01-01T06:18:00.150254Z","decision":null,"decided_by":null,"decided_via":null,"decided_at":null,"reason":null,"replaced_by":null,"edited_arguments":null,"edited_by":[],"editable":false,"may_decide":false}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0', '{"text":"","calls":[{"id":"call_11","name":"treasury","arguments":{"question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]], {\"delay\": 1}]"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0.0#assigned', '{"specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]], {\"delay\": 1}]","max_risk":"destructive","why":"The model chose it by its description.","briefing":null}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0.0/0', '{"text":"","calls":[{"id":"call_13","name":"get_balance","arguments":{"account":"agt-7741"},"problem":null,"echo":{},"why":null,"briefing":null}],"echo":{},"briefing":null,"last_calls":false}');
INSERT INTO public.checkpoints VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0.0/0.0', '{"call_id":"call_13","tool":"get_balance","text":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4762400,\"held_micros\":200000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","status":"completed","wording":"agt-7741 has 4,762,400µ available (4.7624 USD) and 200,000µ held (0.20 USD).","wrote":false,"broken":false,"malformed":false,"values":[],"briefing":null,"unhandled":[],"notices":[],"turned_down":false,"replacement":null}');
INSERT INTO public.daily_spend VALUES ('2026-12-29', 'operator', '', 31564, 17482, 0, 2);
INSERT INTO public.daily_spend VALUES ('2026-12-29', 'operator', '', 31607, -214, 0, 0);
INSERT INTO public.daily_spend VALUES ('2026-12-29', 'operator', '', 31603, 11422, 0, 1);
INSERT INTO public.daily_spend VALUES ('2026-12-29', 'operator', '', 31604, -32857, 0, -3);
INSERT INTO public.daily_spend VALUES ('2026-12-29', 'operator', '', 31599, 16496, 0, 1);
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 1, 'accepted', '{"seq":1,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:56.767320Z","path":[],"delegation_id":null,"type":"accepted","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]"}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 2, 'model_call', '{"seq":2,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.084603Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":44.9,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 3, 'delegation', '{"seq":3,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.084890Z","path":[],"delegation_id":"dlg_9f927ed61ede8f8449f79bbb","type":"delegation","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]]]","risk":"hard_write","parent_id":null,"why":"The model chose it by its description."}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 4, 'model_call', '{"seq":4,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.132562Z","path":["treasury"],"delegation_id":"dlg_9f927ed61ede8f8449f79bbb","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":19.3,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 5, 'tool_call', '{"seq":5,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.132747Z","path":["treasury"],"delegation_id":"dlg_9f927ed61ede8f8449f79bbb","type":"tool_call","call_id":"call_3","tool":"get_balance","arguments":{"account":"agt-7741"},"risk":"read"}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 6, 'tool_result', '{"seq":6,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.235261Z","path":["treasury"],"delegation_id":"dlg_9f927ed61ede8f8449f79bbb","type":"tool_result","call_id":"call_3","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4812400,"held_micros":150000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false},"duration_ms":5.5}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 7, 'model_call', '{"seq":7,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.273134Z","path":["treasury"],"delegation_id":"dlg_9f927ed61ede8f8449f79bbb","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":13.5,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 8, 'delegation_result', '{"seq":8,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.273624Z","path":[],"delegation_id":"dlg_9f927ed61ede8f8449f79bbb","type":"delegation_result","specialist":"treasury","status":"completed","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","usage":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"continuation":null}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 9, 'model_call', '{"seq":9,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.316767Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":9.8,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 10, 'final', '{"seq":10,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","at":"2026-12-29T06:17:57.361603Z","path":[],"delegation_id":null,"type":"final","request":{"id":"req_0663bfc052014ba479ada4a4f3b75d","thread_id":"thr_0663bfc052015ffdb60037821c86ea","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]","in_reply_to":[],"language":"en","timezone":"UTC","attachments":[],"caller":"operator","via":null,"status":"completed","outcome":"answered","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","unverified_figures":[],"unhandled":[],"effects":[],"results":[{"specialist":"treasury","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4812400,"held_micros":150000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false}}],"files":[],"delegations":[{"id":"dlg_9f927ed61ede8f8449f79bbb","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]]]","risk":"hard_write","status":"completed","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","continuation":null}],"approvals":[],"cost":{"supervisor":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"specialists":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"total":{"model_calls":4,"input_tokens":400,"cached_input_tokens":0,"output_tokens":80,"usd":null,"unmetered_calls":0,"unpriced_calls":4},"by_specialist":{"treasury":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2}}},"budget":{"usd":null,"tokens":null},"error":null,"metadata":{},"created_at":"2026-12-29T06:17:56.767320Z","finished_at":"2026-12-29T06:17:57.346668Z"}}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 1, 'accepted', '{"seq":1,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:17:57.729773Z","path":[],"delegation_id":null,"type":"accepted","text":"[[[\"treasury\", {\"question\": \"[[[\\\"pay\\\", {\\\"source\\\": \\\"agt-7741\\\", \\\"destination\\\": \\\"prov-0042\\\", \\\"amount_micros\\\": 50000, \\\"reference\\\": \\\"7\\\"}]]]\"}]]]"}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 2, 'model_call', '{"seq":2,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:17:57.813446Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":13.7,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 3, 'delegation', '{"seq":3,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:17:57.813678Z","path":[],"delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","type":"delegation","specialist":"treasury","question":"[[[\"pay\", {\"source\": \"agt-7741\", \"destination\": \"prov-0042\", \"amount_micros\": 50000, \"reference\": \"7\"}]]]","risk":"hard_write","parent_id":null,"why":"The model chose it by its description."}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 4, 'model_call', '{"seq":4,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:17:57.852219Z","path":["treasury"],"delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":4.7,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 5, 'tool_call', '{"seq":5,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:17:57.852389Z","path":["treasury"],"delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","type":"tool_call","call_id":"call_9","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write"}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 6, 'tool_call', '{"seq":6,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:17:57.914859Z","path":["treasury","documents"],"delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","type":"tool_call","call_id":"check_630e097271867c8c","tool":"extract_fields","arguments":{"document":"file_0663bfc060396ccc71d25df20b2e2f"},"risk":"read","checks_for":"call_9"}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 7, 'tool_result', '{"seq":7,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:18:00.051274Z","path":["treasury","documents"],"delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","type":"tool_result","call_id":"check_630e097271867c8c","tool":"extract_fields","result":{"document":"invoice.txt","type":"invoice","confidence":0.82,"pages":1,"needs_ocr":false,"form":"text","notes":[],"file":"file_0663bfc060396ccc71d25df20b2e2f","attachment":null,"number":"7","series":null,"date":null,"due_date":null,"order_number":null,"corrects":null,"net":null,"tax":null,"withheld":null,"total":null,"total_micros":null,"amount_due":null,"payable_micros":null,"currency":null,"issuer":null,"tax_id":null,"customer":null,"customer_tax_id":null,"iban":null,"other_ibans":[],"lines":[],"sources":{"number":{"page":1,"text":"Invoice 7","element":null,"box":null,"confirmed_by":[]}},"others":[],"remarks":[],"asked":[],"table":null,"quoted":{},"unquoted":0},"duration_ms":2136.3}');
INSERT INTO public.events VALUES ('req_0663bfc08695347345f7435ac6e2e2', 6, 'tool_result', '{"seq":6,"request_id":"req_0663bfc08695347345f7435ac6e2e2","at":"2026-12-29T06:18:01.336776Z","path":["treasury"],"delegation_id":"dlg_302033ec126670c09c94fc22","type":"tool_result","call_id":"call_13","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4762400,"held_micros":200000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false},"duration_ms":1.3}');
INSERT INTO public.events VALUES ('req_0663bfc060b16a1463a54f1b95162d', 8, 'approval_requested', '{"seq":8,"request_id":"req_0663bfc060b16a1463a54f1b95162d","at":"2026-12-29T06:18:00.150405Z","path":["treasury"],"delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","type":"approval_requested","approval":{"id":"apr_0663bfc085a0f423ac2dadc717f669","kind":"permission","request_id":"req_0663bfc060b16a1463a54f1b95162d","delegation_id":"dlg_97e2583d9ad2d01ce9a8348e","call_id":"call_9","specialist":"treasury","tool":"pay","arguments":{"source":"agt-7741","destination":"prov-0042","amount_micros":50000,"reference":"7"},"risk":"hard_write","summary":"Warning: The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.. Warning: The total of 7 could not be read, so the amount was not checked. Pay 50,000µ (0.05 USD) from agt-7741 to prov-0042 (Suministros Andinos S.A.C.), reference \"7\"","warnings":[{"code":"payee_differs","message":"The issuer of 7 could not be read, so nothing shows that it is Suministros Andinos S.A.C.."},{"code":"amount_differs","message":"The total of 7 could not be read, so the amount was not checked."}],"checks":[{"code":"not_paid_before","message":"No other payment to this payee has the reference 7."}],"amount_micros":50000,"currency":"USD","unbounded":false,"attachments":["file_0663bfc060396ccc71d25df20b2e2f"],"document":"file_0663bfc060396ccc71d25df20b2e2f","requested_by":"operator","requested_via":null,"status":"pending","created_at":"2026-12-29T06:18:00.150254Z","expires_at":"2999-01-01T06:18:00.150254Z","decision":null,"decided_by":null,"decided_via":null,"decided_at":null,"reason":null,"replaced_by":null,"edited_arguments":null,"edited_by":[],"editable":false,"may_decide":false}}');
INSERT INTO public.events VALUES ('req_0663bfc08695347345f7435ac6e2e2', 1, 'accepted', '{"seq":1,"request_id":"req_0663bfc08695347345f7435ac6e2e2","at":"2026-12-29T06:18:00.212886Z","path":[],"delegation_id":null,"type":"accepted","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]], {\\\"delay\\\": 1}]\"}]]]"}');
INSERT INTO public.events VALUES ('req_0663bfc08695347345f7435ac6e2e2', 2, 'model_call', '{"seq":2,"request_id":"req_0663bfc08695347345f7435ac6e2e2","at":"2026-12-29T06:18:00.275279Z","path":[],"delegation_id":null,"type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":10.4,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc08695347345f7435ac6e2e2', 3, 'delegation', '{"seq":3,"request_id":"req_0663bfc08695347345f7435ac6e2e2","at":"2026-12-29T06:18:00.275484Z","path":[],"delegation_id":"dlg_302033ec126670c09c94fc22","type":"delegation","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]], {\"delay\": 1}]","risk":"hard_write","parent_id":null,"why":"The model chose it by its description."}');
INSERT INTO public.events VALUES ('req_0663bfc08695347345f7435ac6e2e2', 4, 'model_call', '{"seq":4,"request_id":"req_0663bfc08695347345f7435ac6e2e2","at":"2026-12-29T06:18:01.312488Z","path":["treasury"],"delegation_id":"dlg_302033ec126670c09c94fc22","type":"model_call","model":"fake-model","usage":{"model_calls":1,"input_tokens":100,"cached_input_tokens":0,"output_tokens":20,"usd":null,"unmetered_calls":0,"unpriced_calls":1},"duration_ms":1019.8,"error":null}');
INSERT INTO public.events VALUES ('req_0663bfc08695347345f7435ac6e2e2', 5, 'tool_call', '{"seq":5,"request_id":"req_0663bfc08695347345f7435ac6e2e2","at":"2026-12-29T06:18:01.312625Z","path":["treasury"],"delegation_id":"dlg_302033ec126670c09c94fc22","type":"tool_call","call_id":"call_13","tool":"get_balance","arguments":{"account":"agt-7741"},"risk":"read"}');
INSERT INTO public.facts VALUES ('desk_id', 'desk_0663bfc03602e582e0608b5e7ee247');
INSERT INTO public.facts VALUES ('demo:treasury', 'loaded');
INSERT INTO public.feedback VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 'operator', '{"right":true,"specialist":null,"comment":null,"request_id":"req_0663bfc052014ba479ada4a4f3b75d","caller":"operator","at":"2026-12-29T06:17:57.423652Z"}');
INSERT INTO public.files VALUES ('file_0663bfc060396ccc71d25df20b2e2f', 'operator', 'invoice.txt', 9, 'a8af23773d685ffeb678239024ebb03d39dbd773f0e9c34c475ebc238e440244', '2026-12-29 06:17:57.702893', '\x496e766f6963652037', NULL, NULL);
INSERT INTO public.replicas VALUES ('replica_0663bfc03ebd8363e1fbbab231ba8a', 1798525082);
INSERT INTO public.requests VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 'thr_0663bfc052015ffdb60037821c86ea', 'operator', 'finished', '4ebf54d15268d7776ee87f8452d88d804ee8c5bb4185af316403c0ccbd00dd28', 'completed', 'done', 1, '09f072626fa92082', 0, NULL, NULL, '2026-12-29 06:17:56.76732', '2026-12-29 06:17:57.346668', '{"id":"req_0663bfc052014ba479ada4a4f3b75d","thread_id":"thr_0663bfc052015ffdb60037821c86ea","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]","language":"en","attachments":[],"specialist":null,"budget":{"usd":null,"tokens":null},"metadata":{},"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"origin":{"idempotency_key":"finished","traceparent":null,"desks":[],"carried":false,"language":"en","gates_writes":false},"thread":[],"continuations":{},"created_at":"2026-12-29T06:17:56.767320Z","timezone":"UTC"}', '{"id":"req_0663bfc052014ba479ada4a4f3b75d","thread_id":"thr_0663bfc052015ffdb60037821c86ea","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]]]\"}]]]","in_reply_to":[],"language":"en","timezone":"UTC","attachments":[],"caller":"operator","via":null,"status":"completed","outcome":"answered","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","unverified_figures":[],"unhandled":[],"effects":[],"results":[{"specialist":"treasury","tool":"get_balance","result":{"account":"agt-7741","currency":"USD","available_micros":4812400,"held_micros":150000,"holder":null,"tax_id":null,"iban":null,"imported":false,"as_of":null,"at":null,"moment":null,"in_micros":false}}],"files":[],"delegations":[{"id":"dlg_9f927ed61ede8f8449f79bbb","specialist":"treasury","question":"[[[\"get_balance\", {\"account\": \"agt-7741\"}]]]","risk":"hard_write","status":"completed","answer":"{\"account\":\"agt-7741\",\"currency\":\"USD\",\"available_micros\":4812400,\"held_micros\":150000,\"holder\":null,\"tax_id\":null,\"iban\":null,\"imported\":false,\"as_of\":null,\"at\":null,\"moment\":null,\"in_micros\":false}","continuation":null}],"approvals":[],"cost":{"supervisor":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"specialists":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2},"total":{"model_calls":4,"input_tokens":400,"cached_input_tokens":0,"output_tokens":80,"usd":null,"unmetered_calls":0,"unpriced_calls":4},"by_specialist":{"treasury":{"model_calls":2,"input_tokens":200,"cached_input_tokens":0,"output_tokens":40,"usd":null,"unmetered_calls":0,"unpriced_calls":2}}},"budget":{"usd":null,"tokens":null},"error":null,"metadata":{},"created_at":"2026-12-29T06:17:56.767320Z","finished_at":"2026-12-29T06:17:57.346668Z"}', '{}', true);
INSERT INTO public.requests VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'thr_0663bfc060b17c722da7a9d2a15b03', 'operator', NULL, '', 'awaiting_approval', 'parked', 2, 'd5a6c8582295fa18', 0, NULL, NULL, '2026-12-29 06:17:57.729773', NULL, '{"id":"req_0663bfc060b16a1463a54f1b95162d","thread_id":"thr_0663bfc060b17c722da7a9d2a15b03","text":"[[[\"treasury\", {\"question\": \"[[[\\\"pay\\\", {\\\"source\\\": \\\"agt-7741\\\", \\\"destination\\\": \\\"prov-0042\\\", \\\"amount_micros\\\": 50000, \\\"reference\\\": \\\"7\\\"}]]]\"}]]]","language":"en","attachments":[{"id":"file_0663bfc060396ccc71d25df20b2e2f","name":"invoice.txt","size":9,"carried":false}],"specialist":null,"budget":{"usd":null,"tokens":null},"metadata":{},"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"origin":{"idempotency_key":null,"traceparent":null,"desks":[],"carried":false,"language":"en","gates_writes":false},"thread":[],"continuations":{},"created_at":"2026-12-29T06:17:57.729773Z","timezone":"UTC"}', NULL, NULL, NULL);
INSERT INTO public.requests VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'thr_0663bfc086954307f1451c44a78065', 'operator', NULL, '', 'running', 'active', 1, '14ae569f13f79c51', 0, NULL, NULL, '2026-12-29 06:18:00.212886', NULL, '{"id":"req_0663bfc08695347345f7435ac6e2e2","thread_id":"thr_0663bfc086954307f1451c44a78065","text":"[[[\"treasury\", {\"question\": \"[[[\\\"get_balance\\\", {\\\"account\\\": \\\"agt-7741\\\"}]], {\\\"delay\\\": 1}]\"}]]]","language":"en","attachments":[],"specialist":null,"budget":{"usd":null,"tokens":null},"metadata":{},"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"origin":{"idempotency_key":null,"traceparent":null,"desks":[],"carried":false,"language":"en","gates_writes":false},"thread":[],"continuations":{},"created_at":"2026-12-29T06:18:00.212886Z","timezone":"UTC"}', NULL, NULL, NULL);
INSERT INTO public.schedules VALUES ('sch_0663bfc05cdf42a3cfbb52c5b2de6f', 'operator', NULL, '{"id":"sch_0663bfc05cdf42a3cfbb52c5b2de6f","submission":{"text":"What is due?","attachments":[],"carry_attachments":true,"thread_id":null,"specialist":null,"budget":null,"metadata":{},"language":null,"scope":null,"timezone":"UTC"},"cron":{"expression":"0 9 1 1 *","timezone":"UTC"},"owner":{"principal":{"id":"operator","roles":["admin"],"team":null,"via":null,"scope":{"specialists":null,"max_risk":"destructive","only":{}},"mandate":{"tools":null,"max_amount_micros":null},"approves_own":true},"key_id":null,"used_key":false},"created_at":"2026-12-29T06:17:57.479341Z","settled_until":"2026-12-29T06:17:57.591358Z","paused":true,"problem":null,"last_run_at":null,"last_request_id":null}');
INSERT INTO public.search VALUES ('req_0663bfc052014ba479ada4a4f3b75d', '''052014'' ''0663'' ''150000'' ''479'' ''4812400'' ''7741'' ''acc'' ''acco'' ''accou'' ''accoun'' ''account'' ''agt'' ''as'' ''at'' ''ava'' ''avai'' ''avail'' ''availa'' ''availab'' ''availabl'' ''available'' ''bal'' ''bala'' ''balan'' ''balanc'' ''balance'' ''bfc'' ''bfc052014ba479ada4a4f3b75d'' ''cur'' ''curr'' ''curre'' ''curren'' ''currenc'' ''currency'' ''fal'' ''fals'' ''false'' ''get'' ''hel'' ''held'' ''hol'' ''hold'' ''holde'' ''holder'' ''iba'' ''iban'' ''id'' ''imp'' ''impo'' ''impor'' ''import'' ''importe'' ''imported'' ''in'' ''mic'' ''micr'' ''micro'' ''micros'' ''mom'' ''mome'' ''momen'' ''moment'' ''nul'' ''null'' ''of'' ''que'' ''ques'' ''quest'' ''questi'' ''questio'' ''question'' ''req'' ''tax'' ''tre'' ''trea'' ''treas'' ''treasu'' ''treasur'' ''treasury'' ''usd'' ''§292c46c3b906149d'' ''§320f995f52737ef6'' ''§a2d3dcdcb22b21a4'' ''§da466e69429e9a38'' ''§ee2ff50b42f7c7c7''');
INSERT INTO public.search VALUES ('req_0663bfc060b16a1463a54f1b95162d', '''0'' ''0.05'' ''0042'' ''060'' ''0663'' ''1463'' ''50000'' ''7'' ''7741'' ''95162'' ''a'' ''agt'' ''amo'' ''amou'' ''amoun'' ''amount'' ''and'' ''andi'' ''andin'' ''andino'' ''andinos'' ''be'' ''bfc'' ''bfc060b16a1463a54f1b95162d'' ''c'' ''che'' ''chec'' ''check'' ''checke'' ''checked'' ''cou'' ''coul'' ''could'' ''des'' ''dest'' ''desti'' ''destin'' ''destina'' ''destinat'' ''destinati'' ''destinatio'' ''destination'' ''fro'' ''from'' ''inv'' ''invo'' ''invoi'' ''invoic'' ''invoice'' ''is'' ''iss'' ''issu'' ''issue'' ''issuer'' ''it'' ''mic'' ''micr'' ''micro'' ''micros'' ''not'' ''noth'' ''nothi'' ''nothin'' ''nothing'' ''of'' ''pay'' ''pro'' ''prov'' ''que'' ''ques'' ''quest'' ''questi'' ''questio'' ''question'' ''rea'' ''read'' ''ref'' ''refe'' ''refer'' ''refere'' ''referen'' ''referenc'' ''reference'' ''req'' ''s'' ''sho'' ''show'' ''shows'' ''so'' ''sou'' ''sour'' ''sourc'' ''source'' ''sum'' ''sumi'' ''sumin'' ''sumini'' ''suminis'' ''suminist'' ''suministr'' ''suministro'' ''suministros'' ''tha'' ''that'' ''the'' ''to'' ''tot'' ''tota'' ''total'' ''tre'' ''trea'' ''treas'' ''treasu'' ''treasur'' ''treasury'' ''txt'' ''usd'' ''war'' ''warn'' ''warni'' ''warnin'' ''warning'' ''was'' ''§292c46c3b906149d'' ''§320f995f52737ef6'' ''§9cdccb6dcbcbce19'' ''§a7b357cda34de611'' ''§b03eb16c44d70ca0'' ''μ''');
INSERT INTO public.search VALUES ('req_0663bfc08695347345f7435ac6e2e2', '''0663'' ''08695347345'' ''1'' ''7435'' ''7741'' ''acc'' ''acco'' ''accou'' ''accoun'' ''account'' ''agt'' ''bal'' ''bala'' ''balan'' ''balanc'' ''balance'' ''bfc'' ''bfc08695347345f7435ac6e2e2'' ''del'' ''dela'' ''delay'' ''get'' ''que'' ''ques'' ''quest'' ''questi'' ''questio'' ''question'' ''req'' ''tre'' ''trea'' ''treas'' ''treasu'' ''treasur'' ''treasury'' ''§320f995f52737ef6'' ''§35f95cf9ef1bd734'' ''§b03eb16c44d70ca0''');
INSERT INTO public.spend VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 'r/0#6584e9a8980c', 'operator', NULL, NULL, 'fake-model', '2026-12-29 06:17:57.010837', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 'r/0.0/0#c22e914bf125', 'operator', NULL, 'treasury', 'fake-model', '2026-12-29 06:17:57.085872', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 'r/0.0/1#3dc68b059016', 'operator', NULL, 'treasury', 'fake-model', '2026-12-29 06:17:57.23579', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc052014ba479ada4a4f3b75d', 'r/1#0f2f8093cee8', 'operator', NULL, NULL, 'fake-model', '2026-12-29 06:17:57.273933', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0#c3f51f64d501', 'operator', NULL, NULL, 'fake-model', '2026-12-29 06:17:57.767154', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc060b16a1463a54f1b95162d', 'r/0.0/0#ba9e4263b19e', 'operator', NULL, 'treasury', 'fake-model', '2026-12-29 06:17:57.814751', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0#06ab9572dcba', 'operator', NULL, NULL, 'fake-model', '2026-12-29 06:18:00.262566', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0.0/0#d2b48a2c04a3', 'operator', NULL, 'treasury', 'fake-model', '2026-12-29 06:18:00.282539', '2026-12-29', false, 1, 100, 0, 20, NULL, 0, 1, 120, 0);
INSERT INTO public.spend VALUES ('req_0663bfc08695347345f7435ac6e2e2', 'r/0.0/1#106f9d502012', 'operator', NULL, 'treasury', 'fake-model', '2026-12-29 06:18:01.337097', '2026-12-29', true, 1, 0, 0, 0, NULL, 1, 1, 11369, 0);
INSERT INTO public.treasury_accounts VALUES ('outside:USD', 'USD', NULL, NULL, NULL, true, -25000000000, 0);
INSERT INTO public.treasury_accounts VALUES ('outside:EUR', 'EUR', NULL, NULL, NULL, true, -8000000000, 0);
INSERT INTO public.treasury_accounts VALUES ('agt-1203', 'USD', NULL, NULL, NULL, false, 2020000, 0);
INSERT INTO public.treasury_accounts VALUES ('prov-0077', 'USD', 'Example Compute LLC', NULL, NULL, false, 1517600, 0);
INSERT INTO public.treasury_accounts VALUES ('ops-main', 'USD', NULL, NULL, NULL, false, 24637500000, 0);
INSERT INTO public.treasury_accounts VALUES ('prov-0042', 'USD', 'Suministros Andinos S.A.C.', '20512345671', NULL, false, 354000000, 0);
INSERT INTO public.treasury_accounts VALUES ('prov-0108', 'EUR', 'Papelería Ejemplo S.L.', 'B12345674', 'ES9121000418450200051332', false, 96800000, 0);
INSERT INTO public.treasury_accounts VALUES ('agt-7741', 'USD', NULL, NULL, NULL, false, 4962400, 200000);
INSERT INTO public.treasury_accounts VALUES ('oak-tools', 'EUR', 'Oak Tools Ltd', 'GB123456782', 'GB33BUKB20201555555555', false, 120000000, 0);
INSERT INTO public.treasury_accounts VALUES ('ops-eur', 'EUR', 'Plataforma Austral S.A.C.', NULL, 'ES7921000813610123456789', false, 7783200000, 0);
INSERT INTO public.treasury_aliases VALUES ('opsmain', 'ops-main');
INSERT INTO public.treasury_aliases VALUES ('plataformaaustral', 'ops-eur');
INSERT INTO public.treasury_aliases VALUES ('plataformaaustralsac', 'ops-eur');
INSERT INTO public.treasury_aliases VALUES ('opseur', 'ops-eur');
INSERT INTO public.treasury_aliases VALUES ('es7921000813610123456789', 'ops-eur');
INSERT INTO public.treasury_aliases VALUES ('agt7741', 'agt-7741');
INSERT INTO public.treasury_aliases VALUES ('agt1203', 'agt-1203');
INSERT INTO public.treasury_aliases VALUES ('suministrosandinossac', 'prov-0042');
INSERT INTO public.treasury_aliases VALUES ('prov0042', 'prov-0042');
INSERT INTO public.treasury_aliases VALUES ('20512345671', 'prov-0042');
INSERT INTO public.treasury_aliases VALUES ('suministrosandinos', 'prov-0042');
INSERT INTO public.treasury_aliases VALUES ('examplecomputellc', 'prov-0077');
INSERT INTO public.treasury_aliases VALUES ('examplecompute', 'prov-0077');
INSERT INTO public.treasury_aliases VALUES ('prov0077', 'prov-0077');
INSERT INTO public.treasury_aliases VALUES ('papeleriaejemplosl', 'prov-0108');
INSERT INTO public.treasury_aliases VALUES ('es9121000418450200051332', 'prov-0108');
INSERT INTO public.treasury_aliases VALUES ('b12345674', 'prov-0108');
INSERT INTO public.treasury_aliases VALUES ('prov0108', 'prov-0108');
INSERT INTO public.treasury_aliases VALUES ('papeleriaejemplo', 'prov-0108');
INSERT INTO public.treasury_aliases VALUES ('oaktools', 'oak-tools');
INSERT INTO public.treasury_aliases VALUES ('gb123456782', 'oak-tools');
INSERT INTO public.treasury_aliases VALUES ('gb33bukb20201555555555', 'oak-tools');
INSERT INTO public.treasury_aliases VALUES ('oaktoolsltd', 'oak-tools');
INSERT INTO public.treasury_documents VALUES ('271c83216c7911b104c94260d09b9964a2984f360c5fe4e58d5e0e79d47a0511', '\x4f616b20546f6f6c73204c74640a564154206e756d6265723a2047423132333435363738320a4942414e3a204742333342554b4232303230313535353535353535350a0a494e564f4943450a0a4e756d6265723a204f542d303034310a446174653a20323032362d30332d30330a44756520646174653a20323032362d30342d30320a0a0a537562746f74616c2020203130302e3030204555520a564154203230252020202032302e3030204555520a546f74616c2020202020203132302e3030204555520a0a42696c6c20746f3a204865726f6e202620536f6e7320532e4c2e0a');
INSERT INTO public.treasury_entries VALUES (1, 'demo:ops-main', 'outside:USD', 'ops-main', -25000000000, 'Opening funds', '2026-12-29 06:17:55.118626+00');
INSERT INTO public.treasury_entries VALUES (2, 'demo:ops-main', 'ops-main', 'outside:USD', 25000000000, 'Opening funds', '2026-12-29 06:17:55.118626+00');
INSERT INTO public.treasury_entries VALUES (3, 'demo:ops-eur', 'outside:EUR', 'ops-eur', -8000000000, 'Opening funds', '2026-12-29 06:17:55.152375+00');
INSERT INTO public.treasury_entries VALUES (4, 'demo:ops-eur', 'ops-eur', 'outside:EUR', 8000000000, 'Opening funds', '2026-12-29 06:17:55.152375+00');
INSERT INTO public.treasury_entries VALUES (5, 'demo:TOPUP-0311', 'ops-main', 'agt-7741', -6000000, 'TOPUP-0311', '2026-12-29 06:17:55.213925+00');
INSERT INTO public.treasury_entries VALUES (6, 'demo:TOPUP-0311', 'agt-7741', 'ops-main', 6000000, 'TOPUP-0311', '2026-12-29 06:17:55.213925+00');
INSERT INTO public.treasury_entries VALUES (7, 'demo:TOPUP-0312', 'ops-main', 'agt-1203', -2500000, 'TOPUP-0312', '2026-12-29 06:17:55.280847+00');
INSERT INTO public.treasury_entries VALUES (8, 'demo:TOPUP-0312', 'agt-1203', 'ops-main', 2500000, 'TOPUP-0312', '2026-12-29 06:17:55.280847+00');
INSERT INTO public.treasury_entries VALUES (9, 'demo:USAGE-5120', 'agt-7741', 'prov-0077', -725000, 'USAGE-5120', '2026-12-29 06:17:55.320602+00');
INSERT INTO public.treasury_entries VALUES (10, 'demo:USAGE-5120', 'prov-0077', 'agt-7741', 725000, 'USAGE-5120', '2026-12-29 06:17:55.320602+00');
INSERT INTO public.treasury_entries VALUES (11, 'demo:USAGE-5187', 'agt-7741', 'prov-0077', -312600, 'USAGE-5187', '2026-12-29 06:17:55.355869+00');
INSERT INTO public.treasury_entries VALUES (12, 'demo:USAGE-5187', 'prov-0077', 'agt-7741', 312600, 'USAGE-5187', '2026-12-29 06:17:55.355869+00');
INSERT INTO public.treasury_entries VALUES (13, 'demo:USAGE-5203', 'agt-1203', 'prov-0077', -480000, 'USAGE-5203', '2026-12-29 06:17:55.394536+00');
INSERT INTO public.treasury_entries VALUES (14, 'demo:USAGE-5203', 'prov-0077', 'agt-1203', 480000, 'USAGE-5203', '2026-12-29 06:17:55.394536+00');
INSERT INTO public.treasury_entries VALUES (15, 'demo:F001-000087', 'ops-main', 'prov-0042', -354000000, 'F001-000087', '2026-12-29 06:17:55.433401+00');
INSERT INTO public.treasury_entries VALUES (16, 'demo:F001-000087', 'prov-0042', 'ops-main', 354000000, 'F001-000087', '2026-12-29 06:17:55.433401+00');
INSERT INTO public.treasury_entries VALUES (17, 'demo:A-2291', 'ops-eur', 'prov-0108', -96800000, 'A-2291', '2026-12-29 06:17:55.466532+00');
INSERT INTO public.treasury_entries VALUES (18, 'demo:A-2291', 'prov-0108', 'ops-eur', 96800000, 'A-2291', '2026-12-29 06:17:55.466532+00');
INSERT INTO public.treasury_entries VALUES (19, '837a1e34436a4e35ab4258a2c897d7e1', 'ops-eur', 'oak-tools', -120000000, 'OT-0041', '2026-12-29 06:18:07.519769+00');
INSERT INTO public.treasury_entries VALUES (20, '837a1e34436a4e35ab4258a2c897d7e1', 'oak-tools', 'ops-eur', 120000000, 'OT-0041', '2026-12-29 06:18:07.519769+00');
INSERT INTO public.treasury_holds VALUES ('demo:ops-main', 'posted', 'outside:USD', 'ops-main', 25000000000, 'USD', 'Opening funds', NULL, '2026-12-29 06:17:55.100484+00');
INSERT INTO public.treasury_holds VALUES ('demo:ops-eur', 'posted', 'outside:EUR', 'ops-eur', 8000000000, 'EUR', 'Opening funds', NULL, '2026-12-29 06:17:55.136776+00');
INSERT INTO public.treasury_holds VALUES ('demo:TOPUP-0311', 'posted', 'ops-main', 'agt-7741', 6000000, 'USD', 'TOPUP-0311', 'topup0311', '2026-12-29 06:17:55.164993+00');
INSERT INTO public.treasury_holds VALUES ('demo:TOPUP-0312', 'posted', 'ops-main', 'agt-1203', 2500000, 'USD', 'TOPUP-0312', 'topup0312', '2026-12-29 06:17:55.237063+00');
INSERT INTO public.treasury_holds VALUES ('demo:USAGE-5120', 'posted', 'agt-7741', 'prov-0077', 725000, 'USD', 'USAGE-5120', 'usage5120', '2026-12-29 06:17:55.297324+00');
INSERT INTO public.treasury_holds VALUES ('demo:USAGE-5187', 'posted', 'agt-7741', 'prov-0077', 312600, 'USD', 'USAGE-5187', 'usage5187', '2026-12-29 06:17:55.331745+00');
INSERT INTO public.treasury_holds VALUES ('demo:USAGE-5203', 'posted', 'agt-1203', 'prov-0077', 480000, 'USD', 'USAGE-5203', 'usage5203', '2026-12-29 06:17:55.369552+00');
INSERT INTO public.treasury_holds VALUES ('demo:F001-000087', 'posted', 'ops-main', 'prov-0042', 354000000, 'USD', 'F001-000087', 'f001000087', '2026-12-29 06:17:55.407851+00');
INSERT INTO public.treasury_holds VALUES ('demo:A-2291', 'posted', 'ops-eur', 'prov-0108', 96800000, 'EUR', 'A-2291', 'a2291', '2026-12-29 06:17:55.443188+00');
INSERT INTO public.treasury_holds VALUES ('demo:USAGE-5244', 'pending', 'agt-7741', 'prov-0077', 150000, 'USD', 'USAGE-5244', 'usage5244', '2026-12-29 06:17:55.480193+00');
INSERT INTO public.treasury_holds VALUES ('req_0663bfc060b16a1463a54f1b95162d:r/0.0/0.0', 'pending', 'agt-7741', 'prov-0042', 50000, 'USD', '7', '7', '2026-12-29 06:18:00.123847+00');
INSERT INTO public.treasury_holds VALUES ('837a1e34436a4e35ab4258a2c897d7e1', 'posted', 'ops-eur', 'oak-tools', 120000000, 'EUR', 'OT-0041', 'ot0041', '2026-12-29 06:18:07.502875+00');
INSERT INTO public.treasury_payment_files VALUES ('SEPA-F477F38FA9805D67', 'ops-eur', 'pain.001.001.09', 'clerk', '2026-12-29', '\x3c3f786d6c2076657273696f6e3d27312e302720656e636f64696e673d275554462d38273f3e0a3c446f63756d656e7420786d6c6e733d2275726e3a69736f3a7374643a69736f3a32303032323a746563683a7873643a7061696e2e3030312e3030312e30392220786d6c6e733a7873693d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d612d696e7374616e6365223e0a20203c4373746d72436474547266496e69746e3e0a202020203c4772704864723e0a2020202020203c4d736749643e534550412d463437374633384641393830354436373c2f4d736749643e0a2020202020203c4372654474546d3e323032362d31322d32395430363a31383a30373c2f4372654474546d3e0a2020202020203c4e624f665478733e323c2f4e624f665478733e0a2020202020203c4374726c53756d3e3231362e38303c2f4374726c53756d3e0a2020202020203c496e6974675074793e0a20202020202020203c4e6d3e506c617461666f726d61204175737472616c20532e412e432e3c2f4e6d3e0a2020202020203c2f496e6974675074793e0a202020203c2f4772704864723e0a202020203c506d74496e663e0a2020202020203c506d74496e6649643e534550412d463437374633384641393830354436373c2f506d74496e6649643e0a2020202020203c506d744d74643e5452463c2f506d744d74643e0a2020202020203c42746368426f6f6b673e747275653c2f42746368426f6f6b673e0a2020202020203c4e624f665478733e323c2f4e624f665478733e0a2020202020203c4374726c53756d3e3231362e38303c2f4374726c53756d3e0a2020202020203c506d745470496e663e0a20202020202020203c5376634c766c3e0a202020202020202020203c43643e534550413c2f43643e0a20202020202020203c2f5376634c766c3e0a2020202020203c2f506d745470496e663e0a2020202020203c52657164457863746e44743e0a20202020202020203c44743e323032362d31322d32393c2f44743e0a2020202020203c2f52657164457863746e44743e0a2020202020203c446274723e0a20202020202020203c4e6d3e506c617461666f726d61204175737472616c20532e412e432e3c2f4e6d3e0a2020202020203c2f446274723e0a2020202020203c44627472416363743e0a20202020202020203c49643e0a202020202020202020203c4942414e3e4553373932313030303831333631303132333435363738393c2f4942414e3e0a20202020202020203c2f49643e0a2020202020203c2f44627472416363743e0a2020202020203c446274724167743e0a20202020202020203c46696e496e73746e49643e0a202020202020202020203c4f7468723e0a2020202020202020202020203c49643e4e4f5450524f56494445443c2f49643e0a202020202020202020203c2f4f7468723e0a20202020202020203c2f46696e496e73746e49643e0a2020202020203c2f446274724167743e0a2020202020203c4368726742723e534c45563c2f4368726742723e0a2020202020203c4364745472665478496e663e0a20202020202020203c506d7449643e0a202020202020202020203c456e64546f456e6449643e3930443539374136423434313237323644393439394336323c2f456e64546f456e6449643e0a20202020202020203c2f506d7449643e0a20202020202020203c416d743e0a202020202020202020203c496e737464416d74204363793d22455552223e39362e38303c2f496e737464416d743e0a20202020202020203c2f416d743e0a20202020202020203c436474723e0a202020202020202020203c4e6d3e506170656c6572696120456a656d706c6f20532e4c2e3c2f4e6d3e0a20202020202020203c2f436474723e0a20202020202020203c43647472416363743e0a202020202020202020203c49643e0a2020202020202020202020203c4942414e3e4553393132313030303431383435303230303035313333323c2f4942414e3e0a202020202020202020203c2f49643e0a20202020202020203c2f43647472416363743e0a20202020202020203c526d74496e663e0a202020202020202020203c55737472643e412d323239313c2f55737472643e0a20202020202020203c2f526d74496e663e0a2020202020203c2f4364745472665478496e663e0a2020202020203c4364745472665478496e663e0a20202020202020203c506d7449643e0a202020202020202020203c456e64546f456e6449643e4337344433454438414231393035373644313845313446413c2f456e64546f456e6449643e0a20202020202020203c2f506d7449643e0a20202020202020203c416d743e0a202020202020202020203c496e737464416d74204363793d22455552223e3132302e30303c2f496e737464416d743e0a20202020202020203c2f416d743e0a20202020202020203c436474723e0a202020202020202020203c4e6d3e4f616b20546f6f6c73204c74643c2f4e6d3e0a20202020202020203c2f436474723e0a20202020202020203c43647472416363743e0a202020202020202020203c49643e0a2020202020202020202020203c4942414e3e4742333342554b4232303230313535353535353535353c2f4942414e3e0a202020202020202020203c2f49643e0a20202020202020203c2f43647472416363743e0a20202020202020203c526d74496e663e0a202020202020202020203c55737472643e4f542d303034313c2f55737472643e0a20202020202020203c2f526d74496e663e0a2020202020203c2f4364745472665478496e663e0a202020203c2f506d74496e663e0a20203c2f4373746d72436474547266496e69746e3e0a3c2f446f63756d656e743e0a', '2026-12-29 06:18:07.529851+00');
INSERT INTO public.treasury_payments VALUES ('demo:TOPUP-0311', 'posted', 'ops-main', 'agt-7741', NULL, NULL, NULL, 'USD', 'TOPUP-0311', 'topup0311', '-topup-311-', NULL, NULL, NULL, NULL, 'demo', 'demo', 6000000, 0, '2026-12-29 06:17:55.164764+00', '2026-12-29 06:17:55.216853+00', true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:TOPUP-0312', 'posted', 'ops-main', 'agt-1203', NULL, NULL, NULL, 'USD', 'TOPUP-0312', 'topup0312', '-topup-312-', NULL, NULL, NULL, NULL, 'demo', 'demo', 2500000, 0, '2026-12-29 06:17:55.236844+00', '2026-12-29 06:17:55.29255+00', true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:USAGE-5120', 'posted', 'agt-7741', 'prov-0077', 'Example Compute LLC', NULL, NULL, 'USD', 'USAGE-5120', 'usage5120', '-usage-5120-', NULL, NULL, NULL, NULL, 'demo', 'demo', 725000, 0, '2026-12-29 06:17:55.297187+00', '2026-12-29 06:17:55.323232+00', true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:USAGE-5187', 'posted', 'agt-7741', 'prov-0077', 'Example Compute LLC', NULL, NULL, 'USD', 'USAGE-5187', 'usage5187', '-usage-5187-', NULL, NULL, NULL, NULL, 'demo', 'demo', 312600, 0, '2026-12-29 06:17:55.331586+00', '2026-12-29 06:17:55.357082+00', true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:USAGE-5203', 'posted', 'agt-1203', 'prov-0077', 'Example Compute LLC', NULL, NULL, 'USD', 'USAGE-5203', 'usage5203', '-usage-5203-', NULL, NULL, NULL, NULL, 'demo', 'demo', 480000, 0, '2026-12-29 06:17:55.36942+00', '2026-12-29 06:17:55.395451+00', true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:F001-000087', 'posted', 'ops-main', 'prov-0042', 'Suministros Andinos S.A.C.', '20512345671', NULL, 'USD', 'F001-000087', 'f001000087', '-f-1-87-', NULL, NULL, NULL, NULL, 'demo', 'demo', 354000000, 0, '2026-12-29 06:17:55.407657+00', '2026-12-29 06:17:55.434387+00', true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:USAGE-5244', 'pending', 'agt-7741', 'prov-0077', 'Example Compute LLC', NULL, NULL, 'USD', 'USAGE-5244', 'usage5244', '-usage-5244-', NULL, NULL, NULL, NULL, 'demo', NULL, 150000, 0, '2026-12-29 06:17:55.480025+00', NULL, true, NULL);
INSERT INTO public.treasury_payments VALUES ('req_0663bfc060b16a1463a54f1b95162d:r/0.0/0.0', 'pending', 'agt-7741', 'prov-0042', 'Suministros Andinos S.A.C.', '20512345671', NULL, 'USD', '7', '7', '-7-', '-7-', '', NULL, NULL, 'operator', NULL, 50000, 0, '2026-12-29 06:18:00.123636+00', NULL, true, NULL);
INSERT INTO public.treasury_payments VALUES ('demo:A-2291', 'posted', 'ops-eur', 'prov-0108', 'Papelería Ejemplo S.L.', 'B12345674', 'ES9121000418450200051332', 'EUR', 'A-2291', 'a2291', '-a-2291-', NULL, NULL, NULL, NULL, 'demo', 'demo', 96800000, 0, '2026-12-29 06:17:55.442994+00', '2026-12-29 06:17:55.474778+00', true, 'SEPA-F477F38FA9805D67');
INSERT INTO public.treasury_payments VALUES ('837a1e34436a4e35ab4258a2c897d7e1', 'posted', 'ops-eur', 'oak-tools', 'Oak Tools Ltd', 'GB123456782', 'GB33BUKB20201555555555', 'EUR', 'OT-0041', 'ot0041', '-ot-41-', '-ot-41-', 'tax:123456782', NULL, NULL, 'clerk', 'cfo', 120000000, 0, '2026-12-29 06:18:07.502615+00', '2026-12-29 06:18:07.521679+00', true, 'SEPA-F477F38FA9805D67');
INSERT INTO public.treasury_register VALUES (1, '271c83216c7911b104c94260d09b9964a2984f360c5fe4e58d5e0e79d47a0511', 0, 'oak.txt', 'invoice', 'OT-0041', '-ot-41-', 'ot0041', '', '', '', 'clerk', '020b6143894e4832a362f31dfba08c96', 'Oak Tools Ltd', 'GB123456782', 'GB33BUKB20201555555555', 'EUR', NULL, NULL, NULL, '123456782', 'oaktools', '2026-03-03', '2026-04-02', 100000000, 20000000, 120000000, NULL, '2026-12-29 06:18:07.351705+00');
INSERT INTO public.treasury_supplier_changes VALUES ('57c8de53aeed4768be85166dc72c460c', 'added', 'oak-tools', 'EUR', 'clerk', 'Oak Tools Ltd', 'GB123456782', 'LT121000011101001000', NULL, 'cfo', '2026-12-29 06:18:07.262692+00');
INSERT INTO public.treasury_supplier_changes VALUES ('7ef898d1003b428abe7886a6944bbc10', 'iban_changed', 'oak-tools', 'EUR', 'clerk', 'Oak Tools Ltd', 'GB123456782', 'GB33BUKB20201555555555', 'LT121000011101001000', 'cfo', '2026-12-29 06:18:07.307477+00');
SELECT pg_catalog.setval('public.treasury_bank_movements_id_seq', 1, false);
SELECT pg_catalog.setval('public.treasury_entries_id_seq', 20, true);
SELECT pg_catalog.setval('public.treasury_register_id_seq', 1, true);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.alembic_version_desk
    ADD CONSTRAINT alembic_version_desk_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alembic_version_treasury
    ADD CONSTRAINT alembic_version_treasury_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approval_files
    ADD CONSTRAINT approval_files_pkey PRIMARY KEY (file_id, approval_id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (request_id, key);
ALTER TABLE ONLY public.daily_spend
    ADD CONSTRAINT daily_spend_pkey PRIMARY KEY (day, caller, team, writer);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (request_id, seq);
ALTER TABLE ONLY public.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (request_id, caller);
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (kind, id);
ALTER TABLE ONLY public.remote_cancellations
    ADD CONSTRAINT remote_cancellations_pkey PRIMARY KEY (specialist, delegation_id);
ALTER TABLE ONLY public.remote_profiles
    ADD CONSTRAINT remote_profiles_pkey PRIMARY KEY (specialist);
ALTER TABLE ONLY public.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.search
    ADD CONSTRAINT search_pkey PRIMARY KEY (request_id);
ALTER TABLE ONLY public.spend
    ADD CONSTRAINT spend_pkey PRIMARY KEY (request_id, id);
ALTER TABLE ONLY public.treasury_accounts
    ADD CONSTRAINT treasury_accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.treasury_aliases
    ADD CONSTRAINT treasury_aliases_pkey PRIMARY KEY (alias, account);
ALTER TABLE ONLY public.treasury_bank_accounts
    ADD CONSTRAINT treasury_bank_accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.treasury_bank_movements
    ADD CONSTRAINT treasury_bank_movements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.treasury_documents
    ADD CONSTRAINT treasury_documents_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY public.treasury_entries
    ADD CONSTRAINT treasury_entries_once UNIQUE (transfer, account);
ALTER TABLE ONLY public.treasury_entries
    ADD CONSTRAINT treasury_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.treasury_holds
    ADD CONSTRAINT treasury_holds_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.treasury_payment_files
    ADD CONSTRAINT treasury_payment_files_pkey PRIMARY KEY (batch);
ALTER TABLE ONLY public.treasury_payments
    ADD CONSTRAINT treasury_payments_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.treasury_register
    ADD CONSTRAINT treasury_register_once UNIQUE (sha256, "position", owner, file);
ALTER TABLE ONLY public.treasury_register
    ADD CONSTRAINT treasury_register_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.treasury_supplier_changes
    ADD CONSTRAINT treasury_supplier_changes_pkey PRIMARY KEY (key);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX approvals_by_caller ON public.approvals USING btree (requested_by, status);
CREATE INDEX approvals_by_decider ON public.approvals USING btree (decided_by, id);
CREATE INDEX approvals_by_expiry ON public.approvals USING btree (status, expires_at);
CREATE INDEX approvals_by_request ON public.approvals USING btree (request_id);
CREATE INDEX files_by_caller ON public.files USING btree (caller, id);
CREATE INDEX ix_treasury_bank_accounts_alias ON public.treasury_bank_accounts USING btree (alias);
CREATE INDEX outbox_by_turn ON public.outbox USING btree (kind, due_at);
CREATE INDEX requests_by_caller ON public.requests USING btree (caller, id);
CREATE UNIQUE INDEX requests_by_key ON public.requests USING btree (caller, idempotency_key);
CREATE INDEX requests_by_phase ON public.requests USING btree (phase, wake_at);
CREATE INDEX requests_by_status ON public.requests USING btree (status, id);
CREATE INDEX requests_by_thread ON public.requests USING btree (thread_id, id);
CREATE INDEX requests_to_index ON public.requests USING btree (id) WHERE (indexed IS NULL);
CREATE UNIQUE INDEX schedules_by_owner ON public.schedules USING btree (owner, idempotency_key);
CREATE INDEX search_by_term ON public.search USING gin (terms) WITH (gin_pending_list_limit='256');
CREATE INDEX spend_by_day ON public.spend USING btree (day, caller);
CREATE UNIQUE INDEX treasury_accounts_any_case ON public.treasury_accounts USING btree (lower(id));
CREATE INDEX treasury_bank_movements_by_day ON public.treasury_bank_movements USING btree (account, day);
CREATE INDEX treasury_entries_by_account ON public.treasury_entries USING btree (account, at);
CREATE UNIQUE INDEX treasury_holds_one_per_reference ON public.treasury_holds USING btree (destination, reference_key) WHERE (state <> 'voided'::text);
CREATE INDEX treasury_holds_open ON public.treasury_holds USING btree (source) WHERE (state = 'pending'::text);
CREATE INDEX treasury_payment_files_by_account ON public.treasury_payment_files USING btree (account, created_at);
CREATE INDEX treasury_payments_by_amount ON public.treasury_payments USING btree (amount_micros, number_key, reference_key);
CREATE INDEX treasury_payments_by_batch ON public.treasury_payments USING btree (source, batch);
CREATE INDEX treasury_payments_by_invoice ON public.treasury_payments USING btree (invoice_key);
CREATE INDEX treasury_payments_by_number ON public.treasury_payments USING btree (number_key);
CREATE INDEX treasury_payments_by_order ON public.treasury_payments USING btree (order_key);
CREATE INDEX treasury_payments_by_payee ON public.treasury_payments USING btree (destination, proposed_at);
CREATE UNIQUE INDEX treasury_payments_one_per_number ON public.treasury_payments USING btree (destination, number_key) WHERE ((state <> 'voided'::text) AND (requested_by IS NOT NULL));
CREATE UNIQUE INDEX treasury_payments_one_per_reference ON public.treasury_payments USING btree (reference_key, destination) WHERE (state <> 'voided'::text);
CREATE INDEX treasury_payments_with_credits ON public.treasury_payments USING btree (destination) WHERE (credit_keys IS NOT NULL);
CREATE INDEX treasury_register_by_name ON public.treasury_register USING btree (name_key, kind);
CREATE INDEX treasury_register_by_number ON public.treasury_register USING btree (number_key);
CREATE INDEX treasury_register_by_order ON public.treasury_register USING btree (order_key);
CREATE INDEX treasury_register_by_reference ON public.treasury_register USING btree (reference_key);
CREATE INDEX treasury_register_by_tax_id ON public.treasury_register USING btree (tax_key, kind);
CREATE INDEX treasury_supplier_changes_by_account ON public.treasury_supplier_changes USING btree (account, made_at);
CREATE TRIGGER total_spend_on_delete AFTER DELETE ON public.spend FOR EACH ROW EXECUTE FUNCTION public.total_spend_on_delete();
CREATE TRIGGER total_spend_on_insert AFTER INSERT ON public.spend FOR EACH ROW EXECUTE FUNCTION public.total_spend_on_insert();
CREATE TRIGGER total_spend_on_update AFTER UPDATE ON public.spend FOR EACH ROW EXECUTE FUNCTION public.total_spend_on_update();
CREATE TRIGGER treasury_entries_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.treasury_entries FOR EACH STATEMENT EXECUTE FUNCTION public.treasury_refuse_change();
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.treasury_aliases
    ADD CONSTRAINT treasury_aliases_account_fkey FOREIGN KEY (account) REFERENCES public.treasury_accounts(id);
ALTER TABLE ONLY public.treasury_bank_movements
    ADD CONSTRAINT treasury_bank_movements_account_fkey FOREIGN KEY (account) REFERENCES public.treasury_bank_accounts(id);
ALTER TABLE ONLY public.treasury_entries
    ADD CONSTRAINT treasury_entries_account_fkey FOREIGN KEY (account) REFERENCES public.treasury_accounts(id);
ALTER TABLE ONLY public.treasury_entries
    ADD CONSTRAINT treasury_entries_transfer_fkey FOREIGN KEY (transfer) REFERENCES public.treasury_holds(key);
ALTER TABLE ONLY public.treasury_holds
    ADD CONSTRAINT treasury_holds_destination_fkey FOREIGN KEY (destination) REFERENCES public.treasury_accounts(id);
ALTER TABLE ONLY public.treasury_holds
    ADD CONSTRAINT treasury_holds_source_fkey FOREIGN KEY (source) REFERENCES public.treasury_accounts(id);
ALTER TABLE ONLY public.treasury_payments
    ADD CONSTRAINT treasury_payments_batch_fkey FOREIGN KEY (batch) REFERENCES public.treasury_payment_files(batch);
ALTER TABLE ONLY public.treasury_register
    ADD CONSTRAINT treasury_register_sha256_fkey FOREIGN KEY (sha256) REFERENCES public.treasury_documents(sha256);
