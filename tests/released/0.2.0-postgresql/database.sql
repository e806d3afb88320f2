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
CREATE FUNCTION dbos.notifications_function() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    payload text := NEW.destination_uuid || '::' || NEW.topic;
BEGIN
    PERFORM pg_notify('dbos_notifications_channel', payload);
    RETURN NEW;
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
CREATE FUNCTION public.audit_refuse() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION 'the audit log is append-only'; END $$;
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
CREATE TABLE public.account (
    platform character varying NOT NULL,
    user_id character varying NOT NULL,
    person_id character varying NOT NULL
);
CREATE TABLE public.accountswitch (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    connection_id character varying NOT NULL,
    person_id character varying NOT NULL,
    secret_id character varying NOT NULL,
    surface character varying NOT NULL,
    account character varying NOT NULL,
    scopes json,
    oauth json
);
CREATE TABLE public.actiongrant (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    kind character varying NOT NULL,
    keys json NOT NULL,
    scope character varying NOT NULL,
    agent_id character varying NOT NULL,
    task_id character varying,
    connection_id character varying,
    version_id character varying,
    ask_id character varying NOT NULL,
    source_id character varying NOT NULL,
    uses_left integer,
    expires_at timestamp with time zone
);
CREATE TABLE public.agent (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    name character varying NOT NULL,
    handle character varying,
    responsible_id character varying NOT NULL,
    channels json NOT NULL,
    webhook_url character varying,
    webhook_secret_id character varying,
    steps json,
    defined boolean DEFAULT false NOT NULL,
    approvers character varying,
    quorum integer DEFAULT 1 NOT NULL,
    reminders json,
    backup character varying,
    escalate_after integer,
    rules json,
    stopped_by character varying,
    last_stopped_at timestamp with time zone,
    also_in json,
    may_ask json,
    suggestions json,
    admins_told json,
    rules_changed_at timestamp with time zone,
    backlog_told boolean DEFAULT false NOT NULL
);
CREATE TABLE public.agentfile (
    agent_id character varying NOT NULL,
    purpose character varying NOT NULL,
    text character varying NOT NULL,
    format character varying NOT NULL,
    preset character varying NOT NULL
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ask (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    task_id character varying NOT NULL,
    agent_id character varying NOT NULL,
    kind character varying NOT NULL,
    payload json NOT NULL,
    subject character varying,
    terms json,
    connection_id character varying,
    idempotency_key character varying,
    fingerprint character varying,
    expires_at timestamp with time zone,
    status character varying NOT NULL,
    answer json,
    answered_by json NOT NULL,
    cancelled_by character varying,
    settled_at timestamp with time zone,
    spent_at timestamp with time zone,
    rule character varying,
    approvers character varying,
    quorum integer,
    votes json,
    nudges integer DEFAULT 0 NOT NULL,
    escalated boolean DEFAULT false NOT NULL,
    decided_by character varying,
    backend character varying,
    addressee_id character varying,
    ruling json,
    result character varying,
    reversible boolean DEFAULT false NOT NULL,
    reversal character varying,
    evidence json,
    audience character varying,
    owner_id character varying,
    reassigned_by character varying,
    on_behalf_of json
);
CREATE TABLE public.attachment (
    id integer NOT NULL,
    file_id character varying NOT NULL,
    task_id character varying NOT NULL,
    ask_id character varying,
    note_id character varying
);
CREATE SEQUENCE public.attachment_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.attachment_id_seq OWNED BY public.attachment.id;
CREATE TABLE public.attempt (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    build_id character varying NOT NULL,
    number integer NOT NULL,
    source character varying NOT NULL,
    outcome character varying NOT NULL,
    summary character varying NOT NULL,
    diagnostics json NOT NULL
);
CREATE TABLE public.auditentry (
    seq bigint NOT NULL,
    body character varying NOT NULL,
    hash character varying NOT NULL
);
CREATE TABLE public.audithead (
    hash character varying NOT NULL,
    seq bigint NOT NULL
);
CREATE TABLE public.auditname (
    seq bigint NOT NULL,
    kind character varying NOT NULL,
    record_id character varying NOT NULL,
    name character varying NOT NULL,
    service character varying
);
CREATE TABLE public.audittag (
    tag bigint NOT NULL,
    seq bigint NOT NULL
);
CREATE TABLE public.audittext (
    seq bigint NOT NULL,
    day integer NOT NULL,
    words character varying NOT NULL,
    title character varying
);
CREATE TABLE public.boardkey (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    bridge_id character varying NOT NULL,
    person_id character varying NOT NULL,
    user_id character varying NOT NULL,
    secret_id character varying NOT NULL,
    expires_at timestamp with time zone,
    state character varying NOT NULL
);
CREATE TABLE public.bridge (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    url character varying NOT NULL,
    agent_id character varying NOT NULL
);
CREATE TABLE public.build (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    agent_id character varying NOT NULL,
    task_id character varying NOT NULL,
    connection_id character varying NOT NULL,
    note_id character varying NOT NULL,
    "order" json NOT NULL,
    fingerprint character varying NOT NULL,
    status character varying NOT NULL,
    progress json NOT NULL,
    tokens integer NOT NULL,
    turns integer NOT NULL,
    memory json,
    result json,
    collected boolean NOT NULL
);
CREATE TABLE public.bundle (
    package character varying NOT NULL,
    code character varying NOT NULL
);
CREATE TABLE public.clientauthorization (
    id character varying NOT NULL,
    agent_id character varying NOT NULL,
    person_id character varying NOT NULL,
    client_id character varying NOT NULL,
    client_name character varying NOT NULL,
    redirect_uri character varying NOT NULL,
    resource character varying NOT NULL,
    code_digest character varying NOT NULL,
    code_challenge character varying NOT NULL,
    family_digest character varying,
    refresh_digest character varying,
    previous_digest character varying,
    salt character varying,
    task_key character varying,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    redeemed_at timestamp with time zone,
    refreshed_at timestamp with time zone,
    used_at timestamp with time zone
);
CREATE TABLE public.connection (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    service character varying NOT NULL,
    name character varying NOT NULL,
    person_id character varying NOT NULL,
    offered_hosts json NOT NULL,
    access json NOT NULL,
    secret_id character varying NOT NULL,
    checked boolean NOT NULL,
    setup character varying,
    docs_url character varying,
    last_used_at timestamp with time zone,
    oauth json,
    scopes json,
    refreshing_until timestamp with time zone,
    lapsed boolean DEFAULT false NOT NULL,
    login json,
    checked_at timestamp with time zone,
    account character varying,
    given_by_id character varying,
    nickname character varying,
    shared_with json,
    store_references json,
    tools_changed_at timestamp with time zone
);
CREATE TABLE public.datakey (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    wrapped bytea NOT NULL
);
CREATE TABLE public.denial (
    task_id character varying NOT NULL,
    key character varying NOT NULL,
    ask_id character varying NOT NULL,
    undone boolean DEFAULT false NOT NULL
);
CREATE TABLE public.fact (
    name character varying NOT NULL,
    value character varying NOT NULL
);
CREATE TABLE public.file (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    agent_id character varying NOT NULL,
    name character varying NOT NULL,
    media_type character varying NOT NULL,
    size integer NOT NULL
);
CREATE TABLE public.filecontent (
    file_id character varying NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public."grant" (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    agent_id character varying NOT NULL,
    connection_id character varying NOT NULL,
    person_id character varying NOT NULL,
    facts json NOT NULL,
    may_build boolean DEFAULT false NOT NULL,
    promoted json
);
CREATE TABLE public.heldanswer (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ask_id character varying NOT NULL,
    person_id character varying NOT NULL,
    secret_id character varying NOT NULL
);
CREATE TABLE public.keycheck (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ask_id character varying NOT NULL,
    person_id character varying NOT NULL,
    surface character varying NOT NULL,
    secret_id character varying NOT NULL
);
CREATE TABLE public.modelkey (
    person_id character varying NOT NULL,
    provider character varying NOT NULL,
    base_url character varying NOT NULL,
    secret_id character varying NOT NULL,
    model character varying,
    triage_model character varying
);
CREATE TABLE public.note (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    task_id character varying NOT NULL,
    text character varying NOT NULL,
    ask_id character varying,
    evidence json
);
CREATE TABLE public.notification (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    person_id character varying NOT NULL,
    platform character varying NOT NULL,
    message json NOT NULL
);
CREATE TABLE public.parkedjob (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    name character varying NOT NULL,
    subject character varying NOT NULL,
    error character varying NOT NULL
);
CREATE TABLE public.person (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    name character varying NOT NULL,
    handle character varying,
    email character varying,
    admin boolean NOT NULL,
    groups json DEFAULT '[]'::json NOT NULL,
    confirmed_at json,
    former_accounts json,
    delegate_id character varying,
    away_until timestamp with time zone
);
CREATE TABLE public.ping (
    platform character varying NOT NULL,
    account character varying NOT NULL,
    ask_id character varying NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.post (
    id integer NOT NULL,
    thread_id character varying NOT NULL,
    platform character varying NOT NULL,
    ask_id character varying,
    note_id character varying,
    undrawn integer NOT NULL,
    key character varying NOT NULL,
    tried_at timestamp with time zone,
    place json,
    message character varying,
    state character varying NOT NULL,
    error character varying,
    is_files boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.post_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.post_id_seq OWNED BY public.post.id;
CREATE TABLE public.programsecret (
    id character varying NOT NULL,
    name character varying NOT NULL,
    agent_id character varying NOT NULL,
    person_id character varying NOT NULL,
    ask_id character varying NOT NULL,
    secret_id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    released_at timestamp with time zone,
    task_id character varying,
    expires_at timestamp with time zone,
    receipt character varying
);
CREATE TABLE public.promotion (
    agent_id character varying NOT NULL,
    tool_id character varying NOT NULL
);
CREATE TABLE public.relay (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ask_id character varying NOT NULL,
    person_id character varying NOT NULL,
    surface character varying NOT NULL,
    status character varying NOT NULL,
    answer json,
    secret_id character varying,
    made json
);
CREATE TABLE public.remotetool (
    connection_id character varying NOT NULL,
    name character varying NOT NULL,
    description character varying NOT NULL,
    fingerprint character varying NOT NULL,
    input_schema json NOT NULL,
    marked_read boolean NOT NULL,
    marked_destructive boolean NOT NULL
);
CREATE TABLE public.revocation (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    person_id character varying NOT NULL,
    oauth json NOT NULL,
    secret_id character varying NOT NULL,
    account character varying
);
CREATE TABLE public.run (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    task_id character varying NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    tool_calls integer DEFAULT 0 NOT NULL,
    unredeemed boolean DEFAULT false NOT NULL
);
CREATE TABLE public.runask (
    ask_id character varying NOT NULL,
    run_id character varying NOT NULL
);
CREATE TABLE public.secret (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    owner character varying NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.setup (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ask_id character varying NOT NULL,
    person_id character varying NOT NULL,
    surface character varying NOT NULL
);
CREATE TABLE public.skip (
    agent_id character varying NOT NULL,
    slug character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    person_id character varying NOT NULL,
    ask_id character varying
);
CREATE TABLE public.syncedgroup (
    name character varying NOT NULL,
    platform character varying NOT NULL,
    source_id character varying NOT NULL,
    read_at timestamp with time zone,
    error character varying
);
CREATE TABLE public.tally (
    task_id character varying NOT NULL,
    note_id character varying NOT NULL,
    count integer NOT NULL,
    latest json NOT NULL,
    redraw_due boolean NOT NULL
);
CREATE TABLE public.task (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    agent_id character varying NOT NULL,
    key character varying NOT NULL,
    title character varying NOT NULL,
    closed_at timestamp with time zone,
    stopped_by character varying,
    last_stopped_at timestamp with time zone,
    halted_by character varying
);
CREATE TABLE public.taskmessage (
    id integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    task_id character varying NOT NULL,
    source character varying NOT NULL,
    person character varying NOT NULL,
    text character varying NOT NULL,
    delivery character varying
);
CREATE SEQUENCE public.taskmessage_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.taskmessage_id_seq OWNED BY public.taskmessage.id;
CREATE TABLE public.thread (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    task_id character varying NOT NULL,
    platform character varying NOT NULL,
    channel character varying NOT NULL,
    place json,
    key character varying NOT NULL,
    tried_at timestamp with time zone,
    root_drawn character varying,
    losses integer NOT NULL,
    stalled boolean NOT NULL,
    job character varying,
    bound_to character varying,
    recipient character varying DEFAULT ''::character varying NOT NULL,
    address character varying,
    root_message character varying,
    shows_stop boolean DEFAULT false NOT NULL
);
CREATE TABLE public.ticket (
    digest character varying NOT NULL,
    purpose character varying NOT NULL,
    person_id character varying NOT NULL,
    ask_id character varying,
    expires_at timestamp with time zone NOT NULL,
    about character varying,
    sealed bytea
);
CREATE TABLE public.token (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    digest character varying NOT NULL,
    last_characters character varying NOT NULL,
    agent_id character varying NOT NULL,
    run_id character varying,
    authorization_id character varying,
    expires_at timestamp with time zone
);
CREATE TABLE public.tool (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    person_id character varying NOT NULL,
    service character varying NOT NULL,
    vendor character varying NOT NULL,
    name character varying NOT NULL,
    current integer
);
CREATE TABLE public.version (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    tool_id character varying NOT NULL,
    number integer NOT NULL,
    build_id character varying NOT NULL,
    description character varying NOT NULL,
    source character varying NOT NULL,
    input_schema json NOT NULL,
    packages json NOT NULL,
    writes json NOT NULL,
    passed boolean NOT NULL,
    read_posts json,
    stand_ins json,
    test_input json
);
CREATE TABLE public.webhookevent (
    id character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    agent_id character varying NOT NULL,
    body character varying NOT NULL,
    tries integer NOT NULL,
    due_at timestamp with time zone
);
ALTER TABLE ONLY public.attachment ALTER COLUMN id SET DEFAULT nextval('public.attachment_id_seq'::regclass);
ALTER TABLE ONLY public.post ALTER COLUMN id SET DEFAULT nextval('public.post_id_seq'::regclass);
ALTER TABLE ONLY public.taskmessage ALTER COLUMN id SET DEFAULT nextval('public.taskmessage_id_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('d5d08194-d167-4711-bc91-7f100413a5b7', '1', 1798710724250, 1798710724250, 'handraise');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('b6f95a95-4aa5-40bb-90ca-1317d87baa5c', 'jobs', NULL, NULL, NULL, NULL, true, false, 1, 1798710724370, 1798710724364, 'handraise', NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('1c56e0e8-9ecb-4f14-8906-9676a7b8e428', '{"namedArgs":{},"positionalArgs":["lapse_grant","56bc41cd-29f9-449d-b826-02217af30bdd"]}', 1798710727107);
INSERT INTO dbos.workflow_input VALUES ('6290a6f9-d787-4e8f-aa0a-14444e8a43c6', '{"namedArgs":{},"positionalArgs":["check_key","d89a0703-0d9e-43fd-8855-446cdede5b45"]}', 1798710728555);
INSERT INTO dbos.workflow_input VALUES ('19130d85-2da7-478b-86c0-1c2c22481789', '{"namedArgs":{},"positionalArgs":["lapse_grant","f5fab91b-5849-4fa5-a97d-2c0b3827b396"]}', 1798710731055);
INSERT INTO dbos.workflow_input VALUES ('d78f17e5-3112-4429-a876-96a299ed4cd1', '{"namedArgs":{},"positionalArgs":["check_key","065c87ee-e7ad-4674-a3c3-99b516d4a7fa"]}', 1798710735427);
INSERT INTO dbos.workflow_input VALUES ('63ca746b-69c7-4b23-9c6a-47b722337e9d', '{"namedArgs":{},"positionalArgs":["expire_ask","dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7"]}', 1798710735843);
INSERT INTO dbos.workflow_output VALUES ('6290a6f9-d787-4e8f-aa0a-14444e8a43c6', 'null', NULL, 1798710729014);
INSERT INTO dbos.workflow_output VALUES ('d78f17e5-3112-4429-a876-96a299ed4cd1', 'null', NULL, 1798710735736);
INSERT INTO dbos.workflow_status VALUES ('1c56e0e8-9ecb-4f14-8906-9676a7b8e428', 'DELAYED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798710727104, 1798710727104, '1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', 1798714327098, false, false, NULL, 'null', NULL, NULL, false, 'handraise', 'e53e41b2-4002-4d33-a349-0040cf9bc57a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('6290a6f9-d787-4e8f-aa0a-14444e8a43c6', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1958b7c067635d', 1798710728549, 1798710729014, '1', NULL, NULL, NULL, 1, 'jobs', NULL, NULL, NULL, 1798710728592, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798710729014, 'null', NULL, NULL, false, 'handraise', '14eec254-4f6a-471f-bb1f-6a151e3a5272', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('19130d85-2da7-478b-86c0-1c2c22481789', 'DELAYED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798710731054, 1798710731054, '1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', 1798969931052, false, false, NULL, 'null', NULL, NULL, false, 'handraise', '5a671ebf-752f-40f6-8930-4517fde18ab5', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('d78f17e5-3112-4429-a876-96a299ed4cd1', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1958b7c067635d', 1798710735426, 1798710735736, '1', NULL, NULL, NULL, 1, 'jobs', NULL, NULL, NULL, 1798710735486, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798710735736, 'null', NULL, NULL, false, 'handraise', '5ce089da-b3f3-4a7c-8123-882f32c06b56', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('63ca746b-69c7-4b23-9c6a-47b722337e9d', 'DELAYED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798710735839, 1798710735839, '1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', 2082534735838, false, false, NULL, 'null', NULL, NULL, false, 'handraise', 'b22a9ae8-3f09-4657-aae0-2bce306bab8b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.account VALUES ('slack', 'U0000001', '62359352-e8de-42d3-8296-8a809e93eead');
INSERT INTO public.account VALUES ('discord', '1588132628903493633', '62359352-e8de-42d3-8296-8a809e93eead');
INSERT INTO public.account VALUES ('slack', 'U0000003', '3de2022e-ced0-4b75-8ebd-b0103233bb9f');
INSERT INTO public.account VALUES ('discord', '1588132634230259715', '3de2022e-ced0-4b75-8ebd-b0103233bb9f');
INSERT INTO public.account VALUES ('slack', 'U0000017', '97265663-ce6a-40b3-ba62-b6085a2cedf5');
INSERT INTO public.account VALUES ('discord', '1588132641876475913', '97265663-ce6a-40b3-ba62-b6085a2cedf5');
INSERT INTO public.account VALUES ('slack', 'U0000025', '6f65d04f-1e4f-4ee5-8735-440340e7beca');
INSERT INTO public.account VALUES ('discord', '1588132646343409677', '6f65d04f-1e4f-4ee5-8735-440340e7beca');
INSERT INTO public.account VALUES ('slack', 'U0000035', 'd8751e9d-6a47-4f45-9bfa-f00d581a9cd2');
INSERT INTO public.account VALUES ('discord', '1588132655285665811', 'd8751e9d-6a47-4f45-9bfa-f00d581a9cd2');
INSERT INTO public.account VALUES ('slack', 'U0000045', '510f6cd7-6c51-4d95-b957-bfe7e4831d43');
INSERT INTO public.account VALUES ('discord', '1588132659706462231', '510f6cd7-6c51-4d95-b957-bfe7e4831d43');
INSERT INTO public.account VALUES ('slack', 'U0000051', '76b32edd-9025-4a2b-a78a-b37bab507ac5');
INSERT INTO public.account VALUES ('discord', '1588132663145791515', '76b32edd-9025-4a2b-a78a-b37bab507ac5');
INSERT INTO public.account VALUES ('slack', 'U0000062', '66b3eeb2-6963-4324-84b8-1ab83c0cedb8');
INSERT INTO public.account VALUES ('discord', '1588132666052444193', '66b3eeb2-6963-4324-84b8-1ab83c0cedb8');
INSERT INTO public.actiongrant VALUES ('f8b353c5-a7a9-46ab-93df-c015b2b5f51b', '2026-12-31 09:52:07.740527+00', 'always', '["1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e", "2a3cad37cb2ab8867758de78d3bf76ad34c627ae81223baf3c89847779247bfe"]', '`npm test *`', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', NULL, NULL, NULL, 'bcace918-6332-4547-8127-7d337ebf25e9', 'bcace918-6332-4547-8127-7d337ebf25e9', NULL, NULL);
INSERT INTO public.actiongrant VALUES ('56bc41cd-29f9-449d-b826-02217af30bdd', '2026-12-31 09:52:07.076431+00', 'task', '["b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26", "73e7f1e7f7afa274d9d5eea2e77a781b6d04f8bcf6ddd390863ed7d8ab5b0f85"]', '`git commit *`', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', 'e4932996-e901-441c-950a-446575e9c670', NULL, NULL, '2777e942-f683-45a8-8046-b546f192662e', '2777e942-f683-45a8-8046-b546f192662e', NULL, '2035-12-29 09:52:19.417187+00');
INSERT INTO public.actiongrant VALUES ('f5fab91b-5849-4fa5-a97d-2c0b3827b396', '2026-12-31 09:52:11.035073+00', 'once', '["7522352d40fef99430d5984b61201bcbd7efb7b60f032f5eb07bed1dbac788fb"]', 'Acme: DELETE /1', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', '6ac5f673-9ff8-4f01-b387-4e82b31c3d0a', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', NULL, 'e966ac79-8a1c-4218-af1d-eae66f8393a2', 'e966ac79-8a1c-4218-af1d-eae66f8393a2', 1, '2035-12-29 09:52:19.417187+00');
INSERT INTO public.agent VALUES ('af093db4-04f0-4c65-8b50-c8c20662708c', '2026-12-31 09:52:03.621026+00', 'first-agent', 'first-agent', 'e27e57f6-f073-4665-a37b-f6a6812f5781', '{}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', '2026-12-31 09:52:05.182315+00', 'agent-19', 'agent-19', '62359352-e8de-42d3-8296-8a809e93eead', '{"slack": "C0000002", "discord": "1588132630467969026"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('5b9183c5-4b9e-4c27-a0f9-96392f499ec2', '2026-12-31 09:52:06.112369+00', 'agent-21', 'agent-21', '3de2022e-ced0-4b75-8ebd-b0103233bb9f', '{"slack": "C0000004", "discord": "1588132634368671748"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, '[{"name": "#1", "arguments": {"command": ["git push *"]}, "then": "deny"}]', NULL, NULL, 'null', 'null', 'null', 'null', '2026-12-31 09:52:06.112369+00', false);
INSERT INTO public.agent VALUES ('91cc80e1-d7cf-4e91-bb0f-f465d53d9534', '2026-12-31 09:52:07.955654+00', 'agent-23', 'agent-23', '97265663-ce6a-40b3-ba62-b6085a2cedf5', '{"slack": "C0000018", "discord": "1588132642048442378"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('9cc2eaa4-431d-4c4d-8155-553224bc0d69', '2026-12-31 09:52:09.867518+00', 'agent-26', 'agent-26', '6f65d04f-1e4f-4ee5-8735-440340e7beca', '{"slack": "C0000026", "discord": "1588132650097311758"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('a66033d4-f639-4822-bbe6-689675b3c555', '2026-12-31 09:52:11.149081+00', 'agent-28', 'agent-28', 'd8751e9d-6a47-4f45-9bfa-f00d581a9cd2', '{"slack": "C0000036", "discord": "1588132655478603796"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', 'approver-27', '2026-12-31 09:52:11.855346+00', 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('0d5a9d51-a056-44f6-baa7-eca5da276865', '2026-12-31 09:52:12.20843+00', 'agent-30', 'agent-30', '510f6cd7-6c51-4d95-b957-bfe7e4831d43', '{"slack": "C0000046", "discord": "1588132659907788824"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('a23d4e0e-d7c3-4a3f-83ee-907191479bfb', '2026-12-31 09:52:13.04367+00', 'agent-32', 'agent-32', '76b32edd-9025-4a2b-a78a-b37bab507ac5', '{"slack": "C0000052", "discord": "1588132663384866844"}', NULL, NULL, 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.agent VALUES ('ed448112-eac4-483b-ae31-429717520f6d', '2026-12-31 09:52:13.733292+00', 'agent-34', 'agent-34', '66b3eeb2-6963-4324-84b8-1ab83c0cedb8', '{"slack": "C0000063", "discord": "1588132666316685346"}', 'http://127.0.0.1:19413/hook', 'ca33baf9-eaf4-4e3c-84d0-f7c0a9bec568', 'null', false, NULL, 1, 'null', NULL, NULL, 'null', NULL, NULL, 'null', 'null', 'null', 'null', NULL, false);
INSERT INTO public.alembic_version VALUES ('0018');
INSERT INTO public.ask VALUES ('2777e942-f683-45a8-8046-b546f192662e', '2026-12-31 09:52:06.400113+00', 'e4932996-e901-441c-950a-446575e9c670', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', 'approval', '{"kind": "approval", "title": "Run `git commit -m a`", "notice": "", "details": null, "action": {"tool": "Bash", "input": {"command": "git commit -m a"}}, "request": [], "task_grant": "", "editable": true, "edited_by": [], "reading": {"effect": "change", "scope": "`git commit *`", "wide": "any call of `Bash`, with any arguments", "reads": "", "agent_title": "Deploy?", "cwd": null, "project": null, "replaces": null, "sends": "", "exact": "", "in_parts": false}}', 'b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26', 'null', NULL, NULL, '8b94327fedca5ea949087d3cccf7042884317aa4c24ab0bb15ca79cbe40b841f', NULL, 'approved', '{"approved": true, "note": null, "for_task": true}', '{"3de2022e-ced0-4b75-8ebd-b0103233bb9f": "approver-20"}', NULL, '2026-12-31 09:52:07.076431+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, '{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "change", "needs": [{"keys": ["73e7f1e7f7afa274d9d5eea2e77a781b6d04f8bcf6ddd390863ed7d8ab5b0f85"], "routing": [null, null, null]}], "identity": "b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26", "yes_keys": [], "scope_keys": ["b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26", "73e7f1e7f7afa274d9d5eea2e77a781b6d04f8bcf6ddd390863ed7d8ab5b0f85"], "wide_key": "tool:Bash", "read_keys": [], "denial_keys": ["action:a5a577e6c1d2f060063ed31918fce5c7810f59beac27058c777987c5c7518d6c", "4fb3aea131e8179db6ad5d96a322529a85de1dbdefae69e869045e9ee22a484b"], "stopped_by": ["action:a5a577e6c1d2f060063ed31918fce5c7810f59beac27058c777987c5c7518d6c", "4fb3aea131e8179db6ad5d96a322529a85de1dbdefae69e869045e9ee22a484b"], "kindred_keys": []}', NULL, true, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('a86c3965-9512-400b-9eda-80f3052fb0e6', '2026-12-31 09:52:14.584472+00', '2dd35ff7-8927-4c17-8311-e9074adbdac5', 'ed448112-eac4-483b-ae31-429717520f6d', 'approval', '{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}', NULL, 'null', NULL, NULL, 'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8', NULL, 'denied', '{"approved": false, "note": null}', '{"66b3eeb2-6963-4324-84b8-1ab83c0cedb8": "approver-33"}', NULL, '2026-12-31 09:52:14.787807+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('17162cd2-fa9a-45e9-8d39-1640b567f762', '2026-12-31 09:52:15.989123+00', '05429769-a648-4d15-b94c-3adc07e3bb20', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'question', '{"kind": "question", "title": "Which region?", "notice": "", "details": null, "options": ["North", "South"], "multiple": false, "other": true}', NULL, 'null', NULL, NULL, '88bc1c941c5473c830ed051ed70c54b6b34196a1f031f1a4801f396eea3900a2', NULL, 'pending', 'null', '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('19fc355f-eeb0-4eb0-a215-1ab651c1313e', '2026-12-31 09:52:07.226649+00', 'e4932996-e901-441c-950a-446575e9c670', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', 'approval', '{"kind": "approval", "title": "Run `rm -rf data`", "notice": "", "details": null, "action": {"tool": "Bash", "input": {"command": "rm -rf data"}}, "request": [], "task_grant": "", "editable": true, "edited_by": [], "reading": {"effect": "destructive", "scope": "exactly this command", "wide": "any call of `Bash`, with any arguments", "reads": "", "agent_title": "Deploy?", "cwd": null, "project": null, "replaces": null, "sends": "", "exact": "", "in_parts": false}}', '58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e', 'null', NULL, NULL, 'c911ae571e335e1e3bf373592fb75acc42b493c47cea0ae8b5b189e4a8054db5', NULL, 'denied', '{"approved": false, "note": null}', '{"3de2022e-ced0-4b75-8ebd-b0103233bb9f": "approver-20"}', NULL, '2026-12-31 09:52:07.425508+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, '{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "destructive", "needs": [{"keys": [], "routing": [null, null, null]}], "identity": "58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e", "yes_keys": [], "scope_keys": ["58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e"], "wide_key": "tool:Bash", "read_keys": [], "denial_keys": ["action:ed17467a1711183b7f74b66c1d2274be9f99c80e4fe4b4c743a3a7c8036886b4", "3931e8b6b5f552222c5534f00cee2dc2107fb03343404564f8b51f69e5a870e4"], "stopped_by": ["action:ed17467a1711183b7f74b66c1d2274be9f99c80e4fe4b4c743a3a7c8036886b4", "3931e8b6b5f552222c5534f00cee2dc2107fb03343404564f8b51f69e5a870e4"], "kindred_keys": []}', NULL, true, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('bcace918-6332-4547-8127-7d337ebf25e9', '2026-12-31 09:52:07.55415+00', 'e4932996-e901-441c-950a-446575e9c670', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', 'approval', '{"kind": "approval", "title": "Run `npm test`", "notice": "", "details": null, "action": {"tool": "Bash", "input": {"command": "npm test"}}, "request": [], "task_grant": "", "editable": true, "edited_by": [], "reading": {"effect": "change", "scope": "`npm test *`", "wide": "any call of `Bash`, with any arguments", "reads": "", "agent_title": "Deploy?", "cwd": null, "project": null, "replaces": null, "sends": "", "exact": "", "in_parts": false}}', '1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e', 'null', NULL, NULL, 'e0e8144eadb68a34f365648a2e4784d42057cbe6be1db463840c63364e52e52d', NULL, 'approved', '{"approved": true, "note": null, "for_task": true, "always": true}', '{"3de2022e-ced0-4b75-8ebd-b0103233bb9f": "approver-20"}', NULL, '2026-12-31 09:52:07.740527+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, '{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "change", "needs": [{"keys": ["2a3cad37cb2ab8867758de78d3bf76ad34c627ae81223baf3c89847779247bfe"], "routing": [null, null, null]}], "identity": "1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e", "yes_keys": [], "scope_keys": ["1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e", "2a3cad37cb2ab8867758de78d3bf76ad34c627ae81223baf3c89847779247bfe"], "wide_key": "tool:Bash", "read_keys": [], "denial_keys": ["action:ddb28c0b83ae861837833fba9b16dc7247375ab480c2fa7edef209f2e4415c3f", "c24b54a0226bd762dd8865931d15969ffcd3956c59de1125dafe81ec90311f8d"], "stopped_by": ["action:ddb28c0b83ae861837833fba9b16dc7247375ab480c2fa7edef209f2e4415c3f", "c24b54a0226bd762dd8865931d15969ffcd3956c59de1125dafe81ec90311f8d"], "kindred_keys": []}', NULL, true, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('f7566325-854c-4dc9-b016-50d543266665', '2026-12-31 09:52:12.914467+00', '4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', '0d5a9d51-a056-44f6-baa7-eca5da276865', 'question', '{"kind": "question", "title": "Why?", "notice": "", "details": null, "options": [], "multiple": false, "other": true}', NULL, 'null', NULL, NULL, '6b6e3946a757ea165c5bf7b6c871424ec2b78df3b705a17f57debdf41b08cbba', NULL, 'pending', 'null', '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, '{"files": ["c5bda50b-51e0-4ec1-9b5a-dc8df2cb686d"]}', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('c0b1042a-54de-4299-9327-95430ba3bc78', '2026-12-31 09:52:10.025281+00', 'd7ab28b5-e89e-48a6-a318-4d1c58ff7479', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', 'api_key', '{"kind": "api_key", "title": "Connect Acme", "notice": "", "service_name": "Acme", "reason": null, "required_by": [], "skip_stands": false, "purpose": "Orders and stock for a shop.", "hosts": ["127.0.0.1:19413"], "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "fields": [{"name": "key", "label": "API key", "secret": true, "hint": "", "optional": false, "choices": [], "in_address": false, "host_suffix": null}], "proposed": null, "existing_hosts": ["127.0.0.1:19413"], "offers": [{"id": "0788b2e6-a420-4113-9f2d-b87351dbbf5e", "label": "connected 2026-12-31 09:52 UTC \u00b7 approver-22''s, shared with group-24", "private_to": null}], "switch": null, "account": "connected 2026-12-31 09:52 UTC \u00b7 approver-22''s, shared with group-24", "offers_builds": true}', 'key:acme', '{"service": "acme", "name": "Acme", "access": {"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}, "oauth": null, "setup": null, "docs_url": null, "replaces": false, "made": null, "cause": null, "widens": false, "may_build": false, "keeper": null}', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', NULL, 'ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb', NULL, 'answered', '{"connection_id": "0788b2e6-a420-4113-9f2d-b87351dbbf5e", "checked": true}', '{"6f65d04f-1e4f-4ee5-8735-440340e7beca": "approver-25"}', NULL, '2026-12-31 09:52:10.320352+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7', '2026-12-31 09:52:15.8022+00', '05429769-a648-4d15-b94c-3adc07e3bb20', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'approval', '{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}', NULL, 'null', NULL, NULL, '18b099758c38e556ded1dca2ae4de8500a2417cd01b065e46bf2b62ea50e0bc7', '2035-12-29 09:52:15.8022+00', 'pending', 'null', '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('ab496835-a6af-4a26-b374-8bff0d9da08f', '2026-12-31 09:52:13.229757+00', 'd5e82071-dc2a-4781-a19f-120e9497faae', 'a23d4e0e-d7c3-4a3f-83ee-907191479bfb', 'secret', '{"kind": "secret", "title": "Give the agent DB_URL", "notice": "", "name": "DB_URL", "command": "make migrate", "reason": null, "sequel": "It covers any later command of this agent, on any task, until it is revoked."}', 'secret:DB_URL:8ac7cd462f21752954f07ab4064e734017a8935ccb56a124c8104a0e6f77d8fc', 'null', NULL, NULL, '9bf092399f85e6a9d7e7c1e766d79028dcf2d68e391b97ab30b647adc4fd3d96', NULL, 'answered', '{"always": true}', '{"76b32edd-9025-4a2b-a78a-b37bab507ac5": "approver-31"}', NULL, '2026-12-31 09:52:13.524657+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, true, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('a1aa771b-add5-480e-8345-2f2036127fed', '2026-12-31 09:52:15.00121+00', 'b015cbe0-e257-4eec-a4cd-48fe48742e8a', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'api_key', '{"kind": "api_key", "title": "Connect Acme", "notice": "", "service_name": "Acme", "reason": null, "required_by": [], "skip_stands": false, "purpose": "Orders and stock for a shop.", "hosts": ["127.0.0.1:19413"], "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "fields": [{"name": "key", "label": "API key", "secret": true, "hint": "", "optional": false, "choices": [], "in_address": false, "host_suffix": null}], "proposed": null, "existing_hosts": ["127.0.0.1:19413"], "offers": [{"id": "8680857a-085a-47fc-9434-9c529cd33f85", "label": "connected 2026-12-31 09:52 UTC \u00b7 approver-18''s", "private_to": null}], "switch": null, "account": "connected 2026-12-31 09:52 UTC \u00b7 approver-18''s", "offers_builds": true}', 'key:acme', '{"service": "acme", "name": "Acme", "access": {"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}, "oauth": null, "setup": null, "docs_url": null, "replaces": false, "made": "8680857a-085a-47fc-9434-9c529cd33f85", "cause": null, "widens": false, "may_build": false, "keeper": null}', '8680857a-085a-47fc-9434-9c529cd33f85', NULL, 'ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb', NULL, 'answered', '{"connection_id": "8680857a-085a-47fc-9434-9c529cd33f85", "checked": true}', '{"62359352-e8de-42d3-8296-8a809e93eead": "approver-18"}', NULL, '2026-12-31 09:52:15.600002+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('38f6fa14-127a-4a51-bd1c-6e43b86c1bba', '2026-12-31 09:52:08.107237+00', '0cea06b7-0341-4347-8323-c7987ca1b949', '91cc80e1-d7cf-4e91-bb0f-f465d53d9534', 'api_key', '{"kind": "api_key", "title": "Connect Acme", "notice": "", "service_name": "Acme", "reason": null, "required_by": [], "skip_stands": false, "purpose": "Orders and stock for a shop.", "hosts": ["127.0.0.1:19413"], "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "fields": [{"name": "key", "label": "API key", "secret": true, "hint": "", "optional": false, "choices": [], "in_address": false, "host_suffix": null}], "proposed": null, "existing_hosts": ["127.0.0.1:19413"], "offers": [{"id": "0788b2e6-a420-4113-9f2d-b87351dbbf5e", "label": "connected 2026-12-31 09:52 UTC \u00b7 approver-22''s", "private_to": null}], "switch": null, "account": "connected 2026-12-31 09:52 UTC \u00b7 approver-22''s", "offers_builds": true}', 'key:acme', '{"service": "acme", "name": "Acme", "access": {"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}, "oauth": null, "setup": null, "docs_url": null, "replaces": false, "made": "0788b2e6-a420-4113-9f2d-b87351dbbf5e", "cause": null, "widens": false, "may_build": false, "keeper": null}', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', NULL, 'ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb', NULL, 'answered', '{"connection_id": "0788b2e6-a420-4113-9f2d-b87351dbbf5e", "checked": true}', '{"97265663-ce6a-40b3-ba62-b6085a2cedf5": "approver-22"}', NULL, '2026-12-31 09:52:08.727377+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('e966ac79-8a1c-4218-af1d-eae66f8393a2', '2026-12-31 09:52:10.595937+00', '6ac5f673-9ff8-4f01-b387-4e82b31c3d0a', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', 'approval', '{"kind": "approval", "title": "Acme: DELETE /1", "notice": "", "details": null, "action": null, "request": [{"label": "Request", "text": "DELETE 127.0.0.1:19413/v1/1", "code": true, "by_agent": false, "markdown": false, "is_json": false}], "task_grant": "", "editable": false, "edited_by": [], "reading": {"effect": "destructive", "scope": "exactly this request", "wide": "any `DELETE /v1/1`, with any content", "reads": "", "agent_title": "", "cwd": null, "project": null, "replaces": null, "sends": "DELETE /v1/1", "exact": "DELETE 127.0.0.1:19413/v1/1\naccept: */*\nuser-agent: python-httpx/0.29.0", "in_parts": false}}', '7522352d40fef99430d5984b61201bcbd7efb7b60f032f5eb07bed1dbac788fb', 'null', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', NULL, '38b12abf66cddfcb54ecd23292aa10a47539979f015cca64d7288c603a92afa2', NULL, 'approved', '{"approved": true, "note": null}', '{"6f65d04f-1e4f-4ee5-8735-440340e7beca": "approver-25"}', NULL, '2026-12-31 09:52:11.035073+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, '{"then": "ask", "routing": [null, null, null], "note": null, "doubted": null, "effect": "destructive", "needs": [{"keys": [], "routing": [null, null, null]}], "identity": "7522352d40fef99430d5984b61201bcbd7efb7b60f032f5eb07bed1dbac788fb", "yes_keys": ["7522352d40fef99430d5984b61201bcbd7efb7b60f032f5eb07bed1dbac788fb", "write:fd05c931f627a2360458c8cd135ee5806cd4fee0affc93db1e3ad00a74ae1dfd:8cb5ad19953a0e234066bb9ab1b0f89647a2b62445962dc7914543ad30b998c7"], "scope_keys": ["7522352d40fef99430d5984b61201bcbd7efb7b60f032f5eb07bed1dbac788fb"], "wide_key": "188080721921217d2ab06e3918f36ca186d7b97d121af195ba10d264c89184a7", "read_keys": [], "denial_keys": ["3860856d202b9ceee37f218f5e9cbc1e76cbfba8751bc8ceeabdc3197ae5633d", "write:fd05c931f627a2360458c8cd135ee5806cd4fee0affc93db1e3ad00a74ae1dfd", "15642cb635fdbfcc28e59244a943b06ec758a89333f586096793aafbe1d2db22"], "stopped_by": ["3860856d202b9ceee37f218f5e9cbc1e76cbfba8751bc8ceeabdc3197ae5633d", "write:fd05c931f627a2360458c8cd135ee5806cd4fee0affc93db1e3ad00a74ae1dfd", "15642cb635fdbfcc28e59244a943b06ec758a89333f586096793aafbe1d2db22"], "kindred_keys": ["15642cb635fdbfcc28e59244a943b06ec758a89333f586096793aafbe1d2db22"]}', NULL, true, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('b1533cbd-908d-46f5-b827-16da0435b1ad', '2026-12-31 09:52:11.213468+00', '8da086f1-85e7-4036-9f8c-17c88d34c737', 'a66033d4-f639-4822-bbe6-689675b3c555', 'approval', '{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}', NULL, 'null', NULL, NULL, 'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8', NULL, 'approved', '{"approved": true, "note": null}', '{"d8751e9d-6a47-4f45-9bfa-f00d581a9cd2": "approver-27"}', NULL, '2026-12-31 09:52:11.537164+00', NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('6b91000a-83c8-49e8-8829-40b3bb51c9f9', '2026-12-31 09:52:12.51752+00', '4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', '0d5a9d51-a056-44f6-baa7-eca5da276865', 'approval', '{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}', NULL, 'null', NULL, NULL, 'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8', NULL, 'pending', 'null', '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.ask VALUES ('7d0402d9-486b-4047-a145-2dd2e06a3b04', '2026-12-31 09:52:19.272283+00', '05429769-a648-4d15-b94c-3adc07e3bb20', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'approval', '{"kind": "approval", "title": "Deploy?", "notice": "", "details": null, "action": null, "request": [], "task_grant": "", "editable": false, "edited_by": [], "reading": null}', NULL, 'null', NULL, NULL, 'e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8', NULL, 'pending', 'null', '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'null', 0, false, NULL, NULL, NULL, 'null', NULL, false, NULL, 'null', NULL, NULL, NULL, 'null');
INSERT INTO public.attachment VALUES (1, 'c5bda50b-51e0-4ec1-9b5a-dc8df2cb686d', '4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', 'f7566325-854c-4dc9-b016-50d543266665', NULL);
INSERT INTO public.auditentry VALUES (1, '{"actor":"operator","admin":true,"at":"2026-12-31T09:52:03.621026+00:00","chat":[],"email":null,"event":"person.added","groups":[],"name":"owner","person":"e27e57f6-f073-4665-a37b-f6a6812f5781","seq":1}', 'bb0193acb6a018bbf850f73c8256262bc4ebb9ff3a07158db20e37b7b318e6b3');
INSERT INTO public.auditentry VALUES (2, '{"actor":"operator","agent":"af093db4-04f0-4c65-8b50-c8c20662708c","also_in":null,"at":"2026-12-31T09:52:03.621026+00:00","channels":[],"event":"agent.added","may_ask":null,"name":"first-agent","responsible":"owner","seq":2}', 'ac719eeb8e0050b1d4c362f5e3a32416cb2c13319931b3f31264a972c002daf2');
INSERT INTO public.auditentry VALUES (3, '{"actor":"operator","agent":"af093db4-04f0-4c65-8b50-c8c20662708c","at":"2026-12-31T09:52:03.621026+00:00","event":"token.issued","seq":3,"token":"fb036e2d-c091-4990-bd63-29a7f6e13d81"}', 'fd6726c4c7bb9123ddf81ac2a916dfc878956244f84ca5d91999bff803eb11c2');
INSERT INTO public.auditentry VALUES (4, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:05.117010+00:00","chat":["discord:1588132628903493633","slack:U0000001"],"email":null,"event":"person.added","groups":[],"name":"approver-18","person":"62359352-e8de-42d3-8296-8a809e93eead","seq":4}', 'f5b743ed88dd49d91cfdfa0eac793aa31fbb90b10243f05a52d16a81477bd23b');
INSERT INTO public.auditentry VALUES (5, '{"actor":"operator","agent":"3ff813a0-8bf5-43ce-845c-9d2ad5f3f848","also_in":null,"at":"2026-12-31T09:52:05.182315+00:00","channels":["discord:1588132630467969026","slack:C0000002"],"event":"agent.added","may_ask":null,"name":"agent-19","responsible":"approver-18","seq":5}', 'bd8c1b255415593f283bb57f4e991810e8d4d490aba59fe2c43de6fcbf9df19f');
INSERT INTO public.auditentry VALUES (6, '{"actor":"operator","agent":"3ff813a0-8bf5-43ce-845c-9d2ad5f3f848","at":"2026-12-31T09:52:05.182315+00:00","event":"token.issued","seq":6,"token":"4eaffd1d-3a21-4729-a54c-d9a12809d871"}', 'a91ed7fc39c8f707e688f3bc3e1196b0dfd5b85cd33e081e74941923974008ba');
INSERT INTO public.auditentry VALUES (7, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:06.084239+00:00","chat":["discord:1588132634230259715","slack:U0000003"],"email":null,"event":"person.added","groups":[],"name":"approver-20","person":"3de2022e-ced0-4b75-8ebd-b0103233bb9f","seq":7}', '1118126674f1626cadb84e98f375375770fd4c871fb6f9edf134528a0d942122');
INSERT INTO public.auditentry VALUES (8, '{"actor":"operator","agent":"5b9183c5-4b9e-4c27-a0f9-96392f499ec2","also_in":null,"at":"2026-12-31T09:52:06.112369+00:00","channels":["discord:1588132634368671748","slack:C0000004"],"event":"agent.added","may_ask":null,"name":"agent-21","responsible":"approver-20","seq":8}', 'a96988a2d5213c3c5282912f88c0c1118a5aaff4be76da5dda97bad54ea07a8a');
INSERT INTO public.auditentry VALUES (9, '{"actor":"operator","agent":"5b9183c5-4b9e-4c27-a0f9-96392f499ec2","at":"2026-12-31T09:52:06.112369+00:00","event":"rules.changed","rules":["#1: deny"],"seq":9}', '5478c193dfacd083a3de1a052bdbe663ac75b4f5e2225e7c9c14d9c18affa7a9');
INSERT INTO public.auditentry VALUES (10, '{"actor":"operator","agent":"5b9183c5-4b9e-4c27-a0f9-96392f499ec2","at":"2026-12-31T09:52:06.112369+00:00","event":"token.issued","seq":10,"token":"13f07972-0b06-469c-9507-3140de1b058e"}', '192397e75ba7557ec206c5425ae2a8cbd34dcb8ab2b3c016f634f7e81ada03ca');
INSERT INTO public.auditentry VALUES (11, '{"actor":"agent:agent-21","ask":"2777e942-f683-45a8-8046-b546f192662e","at":"2026-12-31T09:52:06.400113+00:00","effect":"change","event":"ask.raised","fingerprint":"8b94327fedca5ea949087d3cccf7042884317aa4c24ab0bb15ca79cbe40b841f","kind":"approval","rule":null,"seq":11,"subject":"b8d60cfc02ae4193e0a6c65513d7d03f4333290368568ed9a6673b9bf39f3c26","task":"e4932996-e901-441c-950a-446575e9c670"}', '9c1bc917e1592e02dbdfd9d8493deed4cf1b3246cddc3baaa6b0d4d0890dd8ab');
INSERT INTO public.auditentry VALUES (12, '{"actor":"person:approver-20","answer":"e6cc83b838955f13bfb14ef1485ed249c7c3bea0055f800b7a57cd08b415470a","approved_by":["approver-20"],"approver_ids":["3de2022e-ced0-4b75-8ebd-b0103233bb9f"],"ask":"2777e942-f683-45a8-8046-b546f192662e","at":"2026-12-31T09:52:07.076431+00:00","event":"ask.approved","seq":12,"surface":"slack"}', '720711092a9abfa177acec8570cd1df756c6f5efff79e619e37b2563fd0c5acb');
INSERT INTO public.auditentry VALUES (13, '{"actor":"agent:agent-21","ask":"19fc355f-eeb0-4eb0-a215-1ab651c1313e","at":"2026-12-31T09:52:07.226649+00:00","effect":"destructive","event":"ask.raised","fingerprint":"c911ae571e335e1e3bf373592fb75acc42b493c47cea0ae8b5b189e4a8054db5","kind":"approval","rule":null,"seq":13,"subject":"58fabfa4a56865619c8c1772fbb39cf5719a32069103c0e871ab67290e275e9e","task":"e4932996-e901-441c-950a-446575e9c670"}', 'afcbe57ef7183b0f91320ef5a27b212baa829bbd47c0d8d25dcf7ca26edd7f6e');
INSERT INTO public.auditentry VALUES (14, '{"actor":"person:approver-20","answer":"10a9fb06dfbec6bbb79c2a015fdf6c12908232a0d4766c3f1c48ff77ba22ca3e","ask":"19fc355f-eeb0-4eb0-a215-1ab651c1313e","at":"2026-12-31T09:52:07.425508+00:00","event":"ask.denied","seq":14,"surface":"slack"}', 'cae16abaaea0a011e48f234dccd830504ea971c83e3b11520ba3a581913b3fde');
INSERT INTO public.auditentry VALUES (15, '{"actor":"agent:agent-21","ask":"bcace918-6332-4547-8127-7d337ebf25e9","at":"2026-12-31T09:52:07.554150+00:00","effect":"change","event":"ask.raised","fingerprint":"e0e8144eadb68a34f365648a2e4784d42057cbe6be1db463840c63364e52e52d","kind":"approval","rule":null,"seq":15,"subject":"1517fd968c9c5213ec4bdd1c92b40ae1a1d88042d9b4364140d50e0c3020926e","task":"e4932996-e901-441c-950a-446575e9c670"}', 'a39831ab805e127716c1bfb611891b39ed7bcac7033138742ee463a8d01a05a1');
INSERT INTO public.auditentry VALUES (16, '{"actor":"person:approver-20","answer":"05c7eff6ab696ae00bafb43ee762765cd25ff7d98b9764751a64f40e4ddfa2cd","approved_by":["approver-20"],"approver_ids":["3de2022e-ced0-4b75-8ebd-b0103233bb9f"],"ask":"bcace918-6332-4547-8127-7d337ebf25e9","at":"2026-12-31T09:52:07.740527+00:00","event":"ask.approved","seq":16,"surface":"slack"}', '8c690e1d750e39fcf525ea12b46427f5a79ae4d2a8886158ddc182c96a7f7a39');
INSERT INTO public.auditentry VALUES (17, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:07.908525+00:00","chat":["discord:1588132641876475913","slack:U0000017"],"email":null,"event":"person.added","groups":[],"name":"approver-22","person":"97265663-ce6a-40b3-ba62-b6085a2cedf5","seq":17}', '59b3d8e88f738618d043b8fce4ae18d9a780bfa44624f3575f34551e10689c34');
INSERT INTO public.auditentry VALUES (18, '{"actor":"operator","agent":"91cc80e1-d7cf-4e91-bb0f-f465d53d9534","also_in":null,"at":"2026-12-31T09:52:07.955654+00:00","channels":["discord:1588132642048442378","slack:C0000018"],"event":"agent.added","may_ask":null,"name":"agent-23","responsible":"approver-22","seq":18}', '9c1dc9287b78de6c2a48a0de24801952a7da319fcec97501cbbf3c348f5a042a');
INSERT INTO public.auditentry VALUES (19, '{"actor":"operator","agent":"91cc80e1-d7cf-4e91-bb0f-f465d53d9534","at":"2026-12-31T09:52:07.955654+00:00","event":"token.issued","seq":19,"token":"d728f7a3-283d-460f-9c5c-0f6073430f7f"}', '895790cad1fdd0340f4e50c92a5786324f90fb88ca11791621de895c04985925');
INSERT INTO public.auditentry VALUES (20, '{"actor":"agent:agent-23","at":"2026-12-31T09:52:08.015522+00:00","event":"run.started","run":"19db0767-0c64-4379-9f19-838f2dc30c59","seq":20,"task":"0cea06b7-0341-4347-8323-c7987ca1b949"}', '58c7b4f1e232f4a5bccc88d089b1a97102ede818c3977e81ffc75996220ea9db');
INSERT INTO public.auditentry VALUES (21, '{"actor":"agent:agent-23","ask":"38f6fa14-127a-4a51-bd1c-6e43b86c1bba","at":"2026-12-31T09:52:08.107237+00:00","effect":null,"event":"ask.raised","fingerprint":"ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb","kind":"api_key","rule":null,"seq":21,"service":"acme","subject":"key:acme","task":"0cea06b7-0341-4347-8323-c7987ca1b949"}', 'b4fa7122879d6dc3caba3a7d1aecd1a8f93b04f41573f25338756aff86ead9ee');
INSERT INTO public.auditentry VALUES (22, '{"actor":"person:approver-22","ask":"38f6fa14-127a-4a51-bd1c-6e43b86c1bba","at":"2026-12-31T09:52:08.487663+00:00","event":"credential.sealed","seq":22,"surface":"slack"}', '51eb23e175c6e2bad4a09eac991229d60d66f2e68a0fce39dd475b9f0872afe8');
INSERT INTO public.auditentry VALUES (23, '{"actor":"hub","ask":"38f6fa14-127a-4a51-bd1c-6e43b86c1bba","at":"2026-12-31T09:52:08.666621+00:00","event":"credential.used","host":"127.0.0.1:19413","seq":23,"use":"check"}', '648a3f9544418214e0dc0ca759b97193ad01e00164b19eb6db5507292075f0f3');
INSERT INTO public.auditentry VALUES (31, '{"actor":"agent:agent-26","at":"2026-12-31T09:52:09.953244+00:00","event":"run.started","run":"758ab13f-e807-4718-a6b6-a3328f87295d","seq":31,"task":"d7ab28b5-e89e-48a6-a318-4d1c58ff7479"}', '88af316687bb114d5aac1f9ae07a96634a5826899c57ff76fe19b5a46319ad6e');
INSERT INTO public.auditentry VALUES (33, '{"actor":"person:approver-25","agent":"9cc2eaa4-431d-4c4d-8155-553224bc0d69","at":"2026-12-31T09:52:10.320352+00:00","connection":"0788b2e6-a420-4113-9f2d-b87351dbbf5e","event":"grant.made","seq":33}', 'c7401a872d7cd7028a8659124fca472fe699d078d659154ad78c2be5ec82e123');
INSERT INTO public.auditentry VALUES (34, '{"actor":"person:approver-25","answer":"25400dba268c8dff8648ca26c9b0f4ea2081ba263ad06ed9ffaf009e3606652d","ask":"c0b1042a-54de-4299-9327-95430ba3bc78","at":"2026-12-31T09:52:10.320352+00:00","event":"ask.answered","seq":34,"surface":"slack"}', '33055d73e1a7457d580394589ca27931477f3dd2ff616d8acd3b9a001e20a0b7');
INSERT INTO public.auditentry VALUES (42, '{"actor":"person:approver-27","at":"2026-12-31T09:52:11.667028+00:00","event":"task.stopped","seq":42,"task":"8da086f1-85e7-4036-9f8c-17c88d34c737"}', 'd1060d4235b3bfeacfbe36e3e4795f5597e484fd1ac31aaf619c01e927fa62cf');
INSERT INTO public.auditentry VALUES (48, '{"actor":"person:approver-29","at":"2026-12-31T09:52:12.749034+00:00","event":"task.message","message":1,"seq":48,"task":"4c6edbd9-4e64-44bd-b368-7fcd0969c4c0"}', 'fe647786e76de0257b80a23d3f6925b94bab41bd84be140612465f2b37f96480');
INSERT INTO public.auditentry VALUES (49, '{"actor":"agent:agent-30","ask":"f7566325-854c-4dc9-b016-50d543266665","at":"2026-12-31T09:52:12.914467+00:00","effect":null,"event":"ask.raised","fingerprint":"6b6e3946a757ea165c5bf7b6c871424ec2b78df3b705a17f57debdf41b08cbba","kind":"question","rule":null,"seq":49,"subject":null,"task":"4c6edbd9-4e64-44bd-b368-7fcd0969c4c0"}', '65625c0036ccc24cc20196823ea60c6292fa4e1f90ac60779da5191aeeff9d53');
INSERT INTO public.auditentry VALUES (53, '{"actor":"agent:agent-32","at":"2026-12-31T09:52:13.123195+00:00","event":"run.started","run":"0c873b9e-4d0b-41b8-9f01-6cb307773215","seq":53,"task":"d5e82071-dc2a-4781-a19f-120e9497faae"}', '76785c751b38d60303378d0cc0ce5a5391f7ac7b369ac55fe177fc6d49471c73');
INSERT INTO public.auditentry VALUES (54, '{"actor":"agent:agent-32","ask":"ab496835-a6af-4a26-b374-8bff0d9da08f","at":"2026-12-31T09:52:13.229757+00:00","effect":null,"event":"ask.raised","fingerprint":"9bf092399f85e6a9d7e7c1e766d79028dcf2d68e391b97ab30b647adc4fd3d96","kind":"secret","rule":null,"seq":54,"subject":"secret:DB_URL:8ac7cd462f21752954f07ab4064e734017a8935ccb56a124c8104a0e6f77d8fc","task":"d5e82071-dc2a-4781-a19f-120e9497faae"}', '4226dfe0f5d95d9716b3e84f93a66f8312bf171af143d63ab435480b18355ef3');
INSERT INTO public.auditentry VALUES (64, '{"actor":"agent:agent-19","at":"2026-12-31T09:52:14.902492+00:00","event":"run.started","run":"4b1c8333-edae-4099-8559-a444e681e329","seq":64,"task":"b015cbe0-e257-4eec-a4cd-48fe48742e8a"}', 'aaf9e34d0b75a762bb024c6fec1f218bffbe0cbdd3987af7ab6e415ca847f62d');
INSERT INTO public.auditentry VALUES (68, '{"actor":"person:approver-18","at":"2026-12-31T09:52:15.600002+00:00","connection":"8680857a-085a-47fc-9434-9c529cd33f85","event":"connection.made","seq":68,"service":"acme","title":"Acme \u00b7 connected 2026-12-31 09:52 UTC"}', 'cd70f2eb4bb9b0378ca88d9e194bb6fad08893410211fcb51339ef240b867a8e');
INSERT INTO public.auditentry VALUES (69, '{"actor":"person:approver-18","agent":"3ff813a0-8bf5-43ce-845c-9d2ad5f3f848","at":"2026-12-31T09:52:15.600002+00:00","connection":"8680857a-085a-47fc-9434-9c529cd33f85","event":"grant.made","seq":69}', 'f0a698bb5d2b900a1ff7561a067c8cff810aa89323e8b26cc08c9e39d9b21a9e');
INSERT INTO public.auditentry VALUES (70, '{"actor":"person:approver-18","answer":"b01246eaf3c6feb09d755316ec79d411afca04818fba9467171fa10f5bf762eb","ask":"a1aa771b-add5-480e-8345-2f2036127fed","at":"2026-12-31T09:52:15.600002+00:00","event":"ask.answered","seq":70,"surface":"slack"}', '5b9eb19bbd149e0751e336cd023fbdef273a3a51e3f749db8baec6744e6ff9d4');
INSERT INTO public.auditentry VALUES (71, '{"actor":"agent:agent-19","ask":"dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7","at":"2026-12-31T09:52:15.802200+00:00","effect":null,"event":"ask.raised","fingerprint":"18b099758c38e556ded1dca2ae4de8500a2417cd01b065e46bf2b62ea50e0bc7","kind":"approval","rule":null,"seq":71,"subject":null,"task":"05429769-a648-4d15-b94c-3adc07e3bb20"}', '81825be7fd3d58043fd40f9d73f336b335a8df3a133c39748e1dc82b23b0e745');
INSERT INTO public.auditentry VALUES (24, '{"actor":"person:approver-22","at":"2026-12-31T09:52:08.727377+00:00","connection":"0788b2e6-a420-4113-9f2d-b87351dbbf5e","event":"connection.made","seq":24,"service":"acme","title":"Acme \u00b7 connected 2026-12-31 09:52 UTC"}', 'c88b25180430e57981733705a55b8a4063e2fda5fb57cd05c11d7b8fc6aa75e7');
INSERT INTO public.auditentry VALUES (25, '{"actor":"person:approver-22","agent":"91cc80e1-d7cf-4e91-bb0f-f465d53d9534","at":"2026-12-31T09:52:08.727377+00:00","connection":"0788b2e6-a420-4113-9f2d-b87351dbbf5e","event":"grant.made","seq":25}', 'e871920111b6a98bcaac8568e7cf3e6540536bee8ed366cf1286dea3c1bb2754');
INSERT INTO public.auditentry VALUES (26, '{"actor":"person:approver-22","answer":"25400dba268c8dff8648ca26c9b0f4ea2081ba263ad06ed9ffaf009e3606652d","ask":"38f6fa14-127a-4a51-bd1c-6e43b86c1bba","at":"2026-12-31T09:52:08.727377+00:00","event":"ask.answered","seq":26,"surface":"slack"}', '82bdf238e6fde2e457b0cd2bf6f0ed337f1f4792c4ba5a208f3c618e8cf86319');
INSERT INTO public.auditentry VALUES (36, '{"actor":"person:approver-25","answer":"79883a7cfc07006fd0763efff62e57feb55821f4edbca8a80011e30d34aee67d","approved_by":["approver-25"],"approver_ids":["6f65d04f-1e4f-4ee5-8735-440340e7beca"],"ask":"e966ac79-8a1c-4218-af1d-eae66f8393a2","at":"2026-12-31T09:52:11.035073+00:00","event":"ask.approved","seq":36,"surface":"slack"}', '37908320a461c96f239308c2e86b11cad9bda492b89871365ec936ef15ca8020');
INSERT INTO public.auditentry VALUES (66, '{"actor":"person:approver-18","ask":"a1aa771b-add5-480e-8345-2f2036127fed","at":"2026-12-31T09:52:15.353313+00:00","event":"credential.sealed","seq":66,"surface":"slack"}', '7175b76facd0096c4fba33c9afd47a4f0fe44d55216bf1e4ed7c4ff2db7ca359');
INSERT INTO public.auditentry VALUES (67, '{"actor":"hub","ask":"a1aa771b-add5-480e-8345-2f2036127fed","at":"2026-12-31T09:52:15.560189+00:00","event":"credential.used","host":"127.0.0.1:19413","seq":67,"use":"check"}', '45e9554958c4cac21ffedbad8422d7836b52acff696afe1733a4239c7fcea55c');
INSERT INTO public.auditentry VALUES (73, '{"actor":"agent:agent-19","ask":"7d0402d9-486b-4047-a145-2dd2e06a3b04","at":"2026-12-31T09:52:19.272283+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":73,"subject":null,"task":"05429769-a648-4d15-b94c-3adc07e3bb20"}', 'abf4f37631789dd0196b3641a42dd1f718b573d1550e51bfcfa3546ee41d51de');
INSERT INTO public.auditentry VALUES (27, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:08.991075+00:00","chat":["discord:1588132646343409677","slack:U0000025"],"email":null,"event":"person.added","groups":["group-24"],"name":"approver-25","person":"6f65d04f-1e4f-4ee5-8735-440340e7beca","seq":27}', '10f126fb5778ecf931cd2e09a0f5baa52e5c572b4e6a42241f45e967c93df868');
INSERT INTO public.auditentry VALUES (28, '{"actor":"operator","at":"2026-12-31T09:52:09.558015+00:00","connection":"0788b2e6-a420-4113-9f2d-b87351dbbf5e","event":"connection.shared","group":"group-24","seq":28}', '57baea46078b21cc01f320eaf3a49f651fa0f3ff023a447ed4cf301acc898c20');
INSERT INTO public.auditentry VALUES (29, '{"actor":"operator","agent":"9cc2eaa4-431d-4c4d-8155-553224bc0d69","also_in":null,"at":"2026-12-31T09:52:09.867518+00:00","channels":["discord:1588132650097311758","slack:C0000026"],"event":"agent.added","may_ask":null,"name":"agent-26","responsible":"approver-25","seq":29}', '46501e1ee7b26057cc4aff638458eca18670b520ea4a6dff0dbd38f9685cfb53');
INSERT INTO public.auditentry VALUES (30, '{"actor":"operator","agent":"9cc2eaa4-431d-4c4d-8155-553224bc0d69","at":"2026-12-31T09:52:09.867518+00:00","event":"token.issued","seq":30,"token":"c4ec366e-be7f-4e21-9d5e-4e8cd0d58015"}', '2c2be6b35dabf4cdc997d4cb2da037cc58e3751370066538159346d1d336dde9');
INSERT INTO public.auditentry VALUES (37, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:11.102308+00:00","chat":["discord:1588132655285665811","slack:U0000035"],"email":null,"event":"person.added","groups":[],"name":"approver-27","person":"d8751e9d-6a47-4f45-9bfa-f00d581a9cd2","seq":37}', '31449e7b1c5c26d6db0d3588b34a0d6a41a11de921ca8858f83ae1ea6da23bd8');
INSERT INTO public.auditentry VALUES (38, '{"actor":"operator","agent":"a66033d4-f639-4822-bbe6-689675b3c555","also_in":null,"at":"2026-12-31T09:52:11.149081+00:00","channels":["discord:1588132655478603796","slack:C0000036"],"event":"agent.added","may_ask":null,"name":"agent-28","responsible":"approver-27","seq":38}', 'a61237e42c79f634c7fd598d437432cec9650e4b215685aa46410d944a70ae4d');
INSERT INTO public.auditentry VALUES (39, '{"actor":"operator","agent":"a66033d4-f639-4822-bbe6-689675b3c555","at":"2026-12-31T09:52:11.149081+00:00","event":"token.issued","seq":39,"token":"90eb350e-f2f2-404b-82aa-8a25daf8691d"}', '7eb38bea6bbc259746fd80b3ccb320d673e7b018cbcf1c52b62acbcc0e2aa3da');
INSERT INTO public.auditentry VALUES (44, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:12.158515+00:00","chat":["discord:1588132659706462231","slack:U0000045"],"email":null,"event":"person.added","groups":[],"name":"approver-29","person":"510f6cd7-6c51-4d95-b957-bfe7e4831d43","seq":44}', '319700b442e47cf915c61cccd8ee1577bbed898f80922fbf60aa8ccfb9b16b68');
INSERT INTO public.auditentry VALUES (45, '{"actor":"operator","agent":"0d5a9d51-a056-44f6-baa7-eca5da276865","also_in":null,"at":"2026-12-31T09:52:12.208430+00:00","channels":["discord:1588132659907788824","slack:C0000046"],"event":"agent.added","may_ask":null,"name":"agent-30","responsible":"approver-29","seq":45}', '6e7324645bb4677fdc4f6e3e076696f926da3fc8c36b925c87aaaee97d080c1d');
INSERT INTO public.auditentry VALUES (46, '{"actor":"operator","agent":"0d5a9d51-a056-44f6-baa7-eca5da276865","at":"2026-12-31T09:52:12.208430+00:00","event":"token.issued","seq":46,"token":"96e38668-b826-46ff-a267-15e2c30fff3a"}', 'fc4acab0b2775e96470b90a038e32c12cc46f602354dcf678089ccaa45adc552');
INSERT INTO public.auditentry VALUES (50, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:12.984830+00:00","chat":["discord:1588132663145791515","slack:U0000051"],"email":null,"event":"person.added","groups":[],"name":"approver-31","person":"76b32edd-9025-4a2b-a78a-b37bab507ac5","seq":50}', '5ea4442ed7ca066ce7597f4d806bcd18391dc880fa9a2955ab6f1aa68c5f3212');
INSERT INTO public.auditentry VALUES (51, '{"actor":"operator","agent":"a23d4e0e-d7c3-4a3f-83ee-907191479bfb","also_in":null,"at":"2026-12-31T09:52:13.043670+00:00","channels":["discord:1588132663384866844","slack:C0000052"],"event":"agent.added","may_ask":null,"name":"agent-32","responsible":"approver-31","seq":51}', 'bd25fdb0bc218cdff9006455aea97b69dd7c351c8bc026fd7458ac41c27f7770');
INSERT INTO public.auditentry VALUES (52, '{"actor":"operator","agent":"a23d4e0e-d7c3-4a3f-83ee-907191479bfb","at":"2026-12-31T09:52:13.043670+00:00","event":"token.issued","seq":52,"token":"4f281a9a-8e86-4a42-8c43-2f226cea4eeb"}', '3e760df640997313733b94aa20f24af722348741bd0c52ba78a9de8f1674fe84');
INSERT INTO public.auditentry VALUES (57, '{"actor":"operator","admin":false,"at":"2026-12-31T09:52:13.682629+00:00","chat":["discord:1588132666052444193","slack:U0000062"],"email":null,"event":"person.added","groups":[],"name":"approver-33","person":"66b3eeb2-6963-4324-84b8-1ab83c0cedb8","seq":57}', '51517e7faeb43bc0a47ee2c24e94675cb55565a6325eea3049a645858aea7deb');
INSERT INTO public.auditentry VALUES (58, '{"actor":"operator","agent":"ed448112-eac4-483b-ae31-429717520f6d","also_in":null,"at":"2026-12-31T09:52:13.733292+00:00","channels":["discord:1588132666316685346","slack:C0000063"],"event":"agent.added","may_ask":null,"name":"agent-34","responsible":"approver-33","seq":58}', '9df7e54a430ba761b756998822ae895767d5d3f2fd5c4d688f36820a090dbbe4');
INSERT INTO public.auditentry VALUES (59, '{"actor":"operator","agent":"ed448112-eac4-483b-ae31-429717520f6d","at":"2026-12-31T09:52:13.733292+00:00","event":"token.issued","seq":59,"token":"aea3db2e-1143-4d50-a846-b52b1b02627d"}', '8317970fa5ea1c7afe1a7ef4d80bb1f1f97daf92462995ee6d04ae369e1b2a3b');
INSERT INTO public.auditentry VALUES (32, '{"actor":"agent:agent-26","ask":"c0b1042a-54de-4299-9327-95430ba3bc78","at":"2026-12-31T09:52:10.025281+00:00","effect":null,"event":"ask.raised","fingerprint":"ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb","kind":"api_key","rule":null,"seq":32,"service":"acme","subject":"key:acme","task":"d7ab28b5-e89e-48a6-a318-4d1c58ff7479"}', '5ec63880302edd07caddb7cb1388bb387532fca0cdab3337d8b9d7b001b8b6e4');
INSERT INTO public.auditentry VALUES (35, '{"actor":"agent:agent-26","ask":"e966ac79-8a1c-4218-af1d-eae66f8393a2","at":"2026-12-31T09:52:10.595937+00:00","connection":"0788b2e6-a420-4113-9f2d-b87351dbbf5e","effect":"destructive","event":"ask.raised","fingerprint":"38b12abf66cddfcb54ecd23292aa10a47539979f015cca64d7288c603a92afa2","kind":"approval","rule":null,"seq":35,"subject":"7522352d40fef99430d5984b61201bcbd7efb7b60f032f5eb07bed1dbac788fb","task":"6ac5f673-9ff8-4f01-b387-4e82b31c3d0a"}', 'f4848c036e66cfd3542a68a930224d5e8a7b3d0c41b6eb3096d7b5f64133b01e');
INSERT INTO public.auditentry VALUES (40, '{"actor":"agent:agent-28","ask":"b1533cbd-908d-46f5-b827-16da0435b1ad","at":"2026-12-31T09:52:11.213468+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":40,"subject":null,"task":"8da086f1-85e7-4036-9f8c-17c88d34c737"}', 'bfa2297ed68a586e39638269fdbb242eb0e1218d514f721dd787d4dbbc260f11');
INSERT INTO public.auditentry VALUES (41, '{"actor":"person:approver-27","answer":"79883a7cfc07006fd0763efff62e57feb55821f4edbca8a80011e30d34aee67d","approved_by":["approver-27"],"approver_ids":["d8751e9d-6a47-4f45-9bfa-f00d581a9cd2"],"ask":"b1533cbd-908d-46f5-b827-16da0435b1ad","at":"2026-12-31T09:52:11.537164+00:00","event":"ask.approved","seq":41,"surface":"slack"}', 'bc9ebfa15b13eaaf74a51a06f179775ffb74234f1d1b5b6e8ae62838175a2e49');
INSERT INTO public.auditentry VALUES (43, '{"actor":"person:approver-27","agent":"a66033d4-f639-4822-bbe6-689675b3c555","at":"2026-12-31T09:52:11.855346+00:00","event":"agent.stopped","seq":43}', 'dd9b6086efa061ac899962e359e136c1a1c2a5bb56aecbc5ccccc1fdcb1e6d54');
INSERT INTO public.auditentry VALUES (47, '{"actor":"agent:agent-30","ask":"6b91000a-83c8-49e8-8829-40b3bb51c9f9","at":"2026-12-31T09:52:12.517520+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":47,"subject":null,"task":"4c6edbd9-4e64-44bd-b368-7fcd0969c4c0"}', '1f31ef1e868a126095d19d80acca0fcd04c5911721f9d8b4486d68384507f9d7');
INSERT INTO public.auditentry VALUES (55, '{"actor":"person:approver-31","agent":"a23d4e0e-d7c3-4a3f-83ee-907191479bfb","ask":"ab496835-a6af-4a26-b374-8bff0d9da08f","at":"2026-12-31T09:52:13.524657+00:00","event":"secret.given","name":"DB_URL","scope":"always","secret":"429db18c-d0a8-4d22-ad37-1873bc050592","seq":55,"surface":"slack"}', '254263b47df18dd8a221fee271641c71bb215c796efde100a4aa4cb062f05099');
INSERT INTO public.auditentry VALUES (56, '{"actor":"person:approver-31","answer":"841aa7b398e0bad1a508b4cfa62a9238c7edf70c5df418f6bdaae8422077259d","ask":"ab496835-a6af-4a26-b374-8bff0d9da08f","at":"2026-12-31T09:52:13.524657+00:00","event":"ask.answered","seq":56,"surface":"slack"}', 'd2667fdfb3a1d9f66e0a590899eded42c77f347d04f48e6133e2a450695f3a40');
INSERT INTO public.auditentry VALUES (60, '{"actor":"operator","agent":"ed448112-eac4-483b-ae31-429717520f6d","at":"2026-12-31T09:52:14.151884+00:00","event":"webhook.changed","seq":60}', 'bbdee66b0ffa1ed4a16b5536c739e543a5b3b474038a13c589daa92345135382');
INSERT INTO public.auditentry VALUES (61, '{"actor":"operator","agent":"ed448112-eac4-483b-ae31-429717520f6d","also_in":null,"at":"2026-12-31T09:52:14.151884+00:00","channels":["discord:1588132666316685346","slack:C0000063"],"event":"agent.changed","may_ask":null,"name":"agent-34","responsible":"approver-33","seq":61}', '9e2a8c00ed91d83f3b54d54d2f8c4d31a78f822254b888aff1971d17ecc22b09');
INSERT INTO public.auditentry VALUES (63, '{"actor":"person:approver-33","answer":"10a9fb06dfbec6bbb79c2a015fdf6c12908232a0d4766c3f1c48ff77ba22ca3e","ask":"a86c3965-9512-400b-9eda-80f3052fb0e6","at":"2026-12-31T09:52:14.787807+00:00","event":"ask.denied","seq":63,"surface":"slack"}', 'b91409ce4103dde8c7c978ba97f4d805e177fbcab110448cb90c5d34ff9a6ecd');
INSERT INTO public.auditentry VALUES (65, '{"actor":"agent:agent-19","ask":"a1aa771b-add5-480e-8345-2f2036127fed","at":"2026-12-31T09:52:15.001210+00:00","effect":null,"event":"ask.raised","fingerprint":"ba45cc50965580bebab9a713aedc68952855143d3465ae9757ded1744e7aafcb","kind":"api_key","rule":null,"seq":65,"service":"acme","subject":"key:acme","task":"b015cbe0-e257-4eec-a4cd-48fe48742e8a"}', '8e71d677c3aab2e559599f4a0ef82138ccbfbb55677384777c02b19fee842d97');
INSERT INTO public.auditentry VALUES (72, '{"actor":"agent:agent-19","ask":"17162cd2-fa9a-45e9-8d39-1640b567f762","at":"2026-12-31T09:52:15.989123+00:00","effect":null,"event":"ask.raised","fingerprint":"88bc1c941c5473c830ed051ed70c54b6b34196a1f031f1a4801f396eea3900a2","kind":"question","rule":null,"seq":72,"subject":null,"task":"05429769-a648-4d15-b94c-3adc07e3bb20"}', '3ec503217fc58c27a8ad1d1faff3f9255d7f984d1ae6c6c4525ad5cd2794d826');
INSERT INTO public.auditentry VALUES (62, '{"actor":"agent:agent-34","ask":"a86c3965-9512-400b-9eda-80f3052fb0e6","at":"2026-12-31T09:52:14.584472+00:00","effect":null,"event":"ask.raised","fingerprint":"e0e4d67d6440fd528be955067310536a036a068286709882181ff4dae774c0e8","kind":"approval","rule":null,"seq":62,"subject":null,"task":"2dd35ff7-8927-4c17-8311-e9074adbdac5"}', '94b05382c986a69c2aab2a075a57f46ad054b791e2a6dbeb4fd899bc6d638cf4');
INSERT INTO public.audithead VALUES ('abf4f37631789dd0196b3641a42dd1f718b573d1550e51bfcfa3546ee41d51de', 73);
INSERT INTO public.auditname VALUES (1, 'person', 'e27e57f6-f073-4665-a37b-f6a6812f5781', 'owner', NULL);
INSERT INTO public.auditname VALUES (2, 'agent', 'af093db4-04f0-4c65-8b50-c8c20662708c', 'first-agent', NULL);
INSERT INTO public.auditname VALUES (4, 'person', '62359352-e8de-42d3-8296-8a809e93eead', 'approver-18', NULL);
INSERT INTO public.auditname VALUES (5, 'agent', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'agent-19', NULL);
INSERT INTO public.auditname VALUES (7, 'person', '3de2022e-ced0-4b75-8ebd-b0103233bb9f', 'approver-20', NULL);
INSERT INTO public.auditname VALUES (8, 'agent', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', 'agent-21', NULL);
INSERT INTO public.auditname VALUES (17, 'person', '97265663-ce6a-40b3-ba62-b6085a2cedf5', 'approver-22', NULL);
INSERT INTO public.auditname VALUES (18, 'agent', '91cc80e1-d7cf-4e91-bb0f-f465d53d9534', 'agent-23', NULL);
INSERT INTO public.auditname VALUES (24, 'connection', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', 'Acme · connected 2026-12-31 09:52 UTC', 'acme');
INSERT INTO public.auditname VALUES (27, 'person', '6f65d04f-1e4f-4ee5-8735-440340e7beca', 'approver-25', NULL);
INSERT INTO public.auditname VALUES (29, 'agent', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', 'agent-26', NULL);
INSERT INTO public.auditname VALUES (37, 'person', 'd8751e9d-6a47-4f45-9bfa-f00d581a9cd2', 'approver-27', NULL);
INSERT INTO public.auditname VALUES (38, 'agent', 'a66033d4-f639-4822-bbe6-689675b3c555', 'agent-28', NULL);
INSERT INTO public.auditname VALUES (44, 'person', '510f6cd7-6c51-4d95-b957-bfe7e4831d43', 'approver-29', NULL);
INSERT INTO public.auditname VALUES (45, 'agent', '0d5a9d51-a056-44f6-baa7-eca5da276865', 'agent-30', NULL);
INSERT INTO public.auditname VALUES (50, 'person', '76b32edd-9025-4a2b-a78a-b37bab507ac5', 'approver-31', NULL);
INSERT INTO public.auditname VALUES (51, 'agent', 'a23d4e0e-d7c3-4a3f-83ee-907191479bfb', 'agent-32', NULL);
INSERT INTO public.auditname VALUES (57, 'person', '66b3eeb2-6963-4324-84b8-1ab83c0cedb8', 'approver-33', NULL);
INSERT INTO public.auditname VALUES (58, 'agent', 'ed448112-eac4-483b-ae31-429717520f6d', 'agent-34', NULL);
INSERT INTO public.audittag VALUES (-7877226050915595545, 11);
INSERT INTO public.audittag VALUES (-7877226050915595545, 12);
INSERT INTO public.audittag VALUES (-7820463770630711586, 11);
INSERT INTO public.audittag VALUES (-7820463770630711586, 12);
INSERT INTO public.audittag VALUES (-7820463770630711586, 13);
INSERT INTO public.audittag VALUES (-7820463770630711586, 14);
INSERT INTO public.audittag VALUES (-7820463770630711586, 15);
INSERT INTO public.audittag VALUES (-7820463770630711586, 16);
INSERT INTO public.audittag VALUES (-7678174779705450850, 18);
INSERT INTO public.audittag VALUES (-7678174779705450850, 19);
INSERT INTO public.audittag VALUES (-7678174779705450850, 20);
INSERT INTO public.audittag VALUES (-7678174779705450850, 21);
INSERT INTO public.audittag VALUES (-7678174779705450850, 22);
INSERT INTO public.audittag VALUES (-7678174779705450850, 23);
INSERT INTO public.audittag VALUES (-7678174779705450850, 25);
INSERT INTO public.audittag VALUES (-7678174779705450850, 26);
INSERT INTO public.audittag VALUES (-7666996670892350563, 10);
INSERT INTO public.audittag VALUES (-7256152562549046524, 15);
INSERT INTO public.audittag VALUES (-7256152562549046524, 16);
INSERT INTO public.audittag VALUES (-6901126062624835406, 5);
INSERT INTO public.audittag VALUES (-6901126062624835406, 6);
INSERT INTO public.audittag VALUES (-6657954807391594320, 27);
INSERT INTO public.audittag VALUES (-6390528527320669853, 11);
INSERT INTO public.audittag VALUES (-6390528527320669853, 12);
INSERT INTO public.audittag VALUES (-4842827555037829797, 6);
INSERT INTO public.audittag VALUES (-4838430443492444288, 4);
INSERT INTO public.audittag VALUES (-4838430443492444288, 5);
INSERT INTO public.audittag VALUES (-4763183349840499091, 17);
INSERT INTO public.audittag VALUES (-4763183349840499091, 18);
INSERT INTO public.audittag VALUES (-4763183349840499091, 22);
INSERT INTO public.audittag VALUES (-4763183349840499091, 24);
INSERT INTO public.audittag VALUES (-4763183349840499091, 25);
INSERT INTO public.audittag VALUES (-4763183349840499091, 26);
INSERT INTO public.audittag VALUES (-4128107002973778916, 20);
INSERT INTO public.audittag VALUES (-2331554253075428337, 7);
INSERT INTO public.audittag VALUES (-2331554253075428337, 8);
INSERT INTO public.audittag VALUES (-2331554253075428337, 12);
INSERT INTO public.audittag VALUES (-2331554253075428337, 14);
INSERT INTO public.audittag VALUES (-2331554253075428337, 16);
INSERT INTO public.audittag VALUES (1032779169014839925, 21);
INSERT INTO public.audittag VALUES (1032779169014839925, 22);
INSERT INTO public.audittag VALUES (1032779169014839925, 23);
INSERT INTO public.audittag VALUES (1032779169014839925, 24);
INSERT INTO public.audittag VALUES (1032779169014839925, 25);
INSERT INTO public.audittag VALUES (1032779169014839925, 26);
INSERT INTO public.audittag VALUES (1032779169014839925, 28);
INSERT INTO public.audittag VALUES (1122530660189500224, 2);
INSERT INTO public.audittag VALUES (1122530660189500224, 3);
INSERT INTO public.audittag VALUES (1987297761254949010, 13);
INSERT INTO public.audittag VALUES (1987297761254949010, 14);
INSERT INTO public.audittag VALUES (2318130032969627519, 21);
INSERT INTO public.audittag VALUES (2318130032969627519, 22);
INSERT INTO public.audittag VALUES (2318130032969627519, 23);
INSERT INTO public.audittag VALUES (2318130032969627519, 26);
INSERT INTO public.audittag VALUES (2355546429003486067, 20);
INSERT INTO public.audittag VALUES (2355546429003486067, 21);
INSERT INTO public.audittag VALUES (2355546429003486067, 22);
INSERT INTO public.audittag VALUES (2355546429003486067, 23);
INSERT INTO public.audittag VALUES (2355546429003486067, 26);
INSERT INTO public.audittag VALUES (5251077248493386926, 19);
INSERT INTO public.audittag VALUES (6449429647571934859, 13);
INSERT INTO public.audittag VALUES (6449429647571934859, 14);
INSERT INTO public.audittag VALUES (6667751909082106207, 8);
INSERT INTO public.audittag VALUES (6667751909082106207, 9);
INSERT INTO public.audittag VALUES (6667751909082106207, 10);
INSERT INTO public.audittag VALUES (6667751909082106207, 11);
INSERT INTO public.audittag VALUES (6667751909082106207, 12);
INSERT INTO public.audittag VALUES (6667751909082106207, 13);
INSERT INTO public.audittag VALUES (6667751909082106207, 14);
INSERT INTO public.audittag VALUES (6667751909082106207, 15);
INSERT INTO public.audittag VALUES (6667751909082106207, 16);
INSERT INTO public.audittag VALUES (6856660843246306160, 24);
INSERT INTO public.audittag VALUES (6856660843246306160, 25);
INSERT INTO public.audittag VALUES (6856660843246306160, 26);
INSERT INTO public.audittag VALUES (6856660843246306160, 28);
INSERT INTO public.audittag VALUES (7372044676535740000, 1);
INSERT INTO public.audittag VALUES (7372044676535740000, 2);
INSERT INTO public.audittag VALUES (8549859912201223297, 21);
INSERT INTO public.audittag VALUES (8716455264414073145, 15);
INSERT INTO public.audittag VALUES (8716455264414073145, 16);
INSERT INTO public.audittag VALUES (9199406162467211027, 3);
INSERT INTO public.audittag VALUES (-9018096062773497421, 45);
INSERT INTO public.audittag VALUES (-9018096062773497421, 46);
INSERT INTO public.audittag VALUES (-9018096062773497421, 47);
INSERT INTO public.audittag VALUES (-9018096062773497421, 48);
INSERT INTO public.audittag VALUES (-9018096062773497421, 49);
INSERT INTO public.audittag VALUES (-8359032646994010855, 50);
INSERT INTO public.audittag VALUES (-8359032646994010855, 51);
INSERT INTO public.audittag VALUES (-8359032646994010855, 55);
INSERT INTO public.audittag VALUES (-8359032646994010855, 56);
INSERT INTO public.audittag VALUES (-8254306191046680796, 47);
INSERT INTO public.audittag VALUES (-8254306191046680796, 48);
INSERT INTO public.audittag VALUES (-8254306191046680796, 49);
INSERT INTO public.audittag VALUES (-8217203272079701735, 31);
INSERT INTO public.audittag VALUES (-8217203272079701735, 32);
INSERT INTO public.audittag VALUES (-8217203272079701735, 34);
INSERT INTO public.audittag VALUES (-7338129178394781468, 49);
INSERT INTO public.audittag VALUES (-7293497809487716258, 52);
INSERT INTO public.audittag VALUES (-7001075213167876968, 35);
INSERT INTO public.audittag VALUES (-7001075213167876968, 36);
INSERT INTO public.audittag VALUES (-6901126062624835406, 64);
INSERT INTO public.audittag VALUES (-6657954807391594320, 29);
INSERT INTO public.audittag VALUES (-6657954807391594320, 33);
INSERT INTO public.audittag VALUES (-6657954807391594320, 34);
INSERT INTO public.audittag VALUES (-6657954807391594320, 36);
INSERT INTO public.audittag VALUES (-5894881195656962880, 51);
INSERT INTO public.audittag VALUES (-5894881195656962880, 52);
INSERT INTO public.audittag VALUES (-5894881195656962880, 53);
INSERT INTO public.audittag VALUES (-5894881195656962880, 54);
INSERT INTO public.audittag VALUES (-5894881195656962880, 55);
INSERT INTO public.audittag VALUES (-5894881195656962880, 56);
INSERT INTO public.audittag VALUES (-5391337045052535265, 40);
INSERT INTO public.audittag VALUES (-5391337045052535265, 41);
INSERT INTO public.audittag VALUES (-5391337045052535265, 42);
INSERT INTO public.audittag VALUES (-4792991372906605633, 35);
INSERT INTO public.audittag VALUES (-4792991372906605633, 36);
INSERT INTO public.audittag VALUES (-4231977789802354205, 54);
INSERT INTO public.audittag VALUES (-3991500912344042481, 57);
INSERT INTO public.audittag VALUES (-3991500912344042481, 58);
INSERT INTO public.audittag VALUES (-3991500912344042481, 61);
INSERT INTO public.audittag VALUES (-3991500912344042481, 63);
INSERT INTO public.audittag VALUES (-3023882081775871439, 29);
INSERT INTO public.audittag VALUES (-3023882081775871439, 30);
INSERT INTO public.audittag VALUES (-3023882081775871439, 31);
INSERT INTO public.audittag VALUES (-3023882081775871439, 32);
INSERT INTO public.audittag VALUES (-3023882081775871439, 33);
INSERT INTO public.audittag VALUES (-3023882081775871439, 34);
INSERT INTO public.audittag VALUES (-3023882081775871439, 35);
INSERT INTO public.audittag VALUES (-3023882081775871439, 36);
INSERT INTO public.audittag VALUES (-2786605146557314373, 64);
INSERT INTO public.audittag VALUES (-2738172013067586785, 55);
INSERT INTO public.audittag VALUES (-1288609538905540687, 39);
INSERT INTO public.audittag VALUES (-370409234884328272, 47);
INSERT INTO public.audittag VALUES (449866221552159957, 47);
INSERT INTO public.audittag VALUES (947730146817237790, 32);
INSERT INTO public.audittag VALUES (1032779169014839925, 32);
INSERT INTO public.audittag VALUES (1032779169014839925, 33);
INSERT INTO public.audittag VALUES (1032779169014839925, 34);
INSERT INTO public.audittag VALUES (1032779169014839925, 35);
INSERT INTO public.audittag VALUES (1032779169014839925, 36);
INSERT INTO public.audittag VALUES (1688167538574576173, 59);
INSERT INTO public.audittag VALUES (2128984707321414190, 58);
INSERT INTO public.audittag VALUES (2128984707321414190, 59);
INSERT INTO public.audittag VALUES (2128984707321414190, 60);
INSERT INTO public.audittag VALUES (2128984707321414190, 61);
INSERT INTO public.audittag VALUES (2128984707321414190, 62);
INSERT INTO public.audittag VALUES (2128984707321414190, 63);
INSERT INTO public.audittag VALUES (2305878339875049461, 40);
INSERT INTO public.audittag VALUES (2305878339875049461, 41);
INSERT INTO public.audittag VALUES (2305957772649181213, 64);
INSERT INTO public.audittag VALUES (2321333272220982987, 53);
INSERT INTO public.audittag VALUES (2321333272220982987, 54);
INSERT INTO public.audittag VALUES (2321333272220982987, 55);
INSERT INTO public.audittag VALUES (2321333272220982987, 56);
INSERT INTO public.audittag VALUES (3103378998064441618, 46);
INSERT INTO public.audittag VALUES (4404050472681679519, 62);
INSERT INTO public.audittag VALUES (4404050472681679519, 63);
INSERT INTO public.audittag VALUES (4418503718234793123, 35);
INSERT INTO public.audittag VALUES (4418503718234793123, 36);
INSERT INTO public.audittag VALUES (4593600248204965865, 30);
INSERT INTO public.audittag VALUES (5795465226857798689, 54);
INSERT INTO public.audittag VALUES (5795465226857798689, 55);
INSERT INTO public.audittag VALUES (5795465226857798689, 56);
INSERT INTO public.audittag VALUES (5849996299636428776, 40);
INSERT INTO public.audittag VALUES (5849996299636428776, 41);
INSERT INTO public.audittag VALUES (6337162256976613080, 44);
INSERT INTO public.audittag VALUES (6337162256976613080, 45);
INSERT INTO public.audittag VALUES (6337162256976613080, 48);
INSERT INTO public.audittag VALUES (6567064562322997624, 37);
INSERT INTO public.audittag VALUES (6567064562322997624, 38);
INSERT INTO public.audittag VALUES (6567064562322997624, 41);
INSERT INTO public.audittag VALUES (6567064562322997624, 42);
INSERT INTO public.audittag VALUES (6567064562322997624, 43);
INSERT INTO public.audittag VALUES (6856660843246306160, 32);
INSERT INTO public.audittag VALUES (6856660843246306160, 33);
INSERT INTO public.audittag VALUES (6856660843246306160, 34);
INSERT INTO public.audittag VALUES (6856660843246306160, 35);
INSERT INTO public.audittag VALUES (6856660843246306160, 36);
INSERT INTO public.audittag VALUES (7321837329527283751, 62);
INSERT INTO public.audittag VALUES (7321837329527283751, 63);
INSERT INTO public.audittag VALUES (7435652094815029618, 38);
INSERT INTO public.audittag VALUES (7435652094815029618, 39);
INSERT INTO public.audittag VALUES (7435652094815029618, 40);
INSERT INTO public.audittag VALUES (7435652094815029618, 41);
INSERT INTO public.audittag VALUES (7435652094815029618, 42);
INSERT INTO public.audittag VALUES (7435652094815029618, 43);
INSERT INTO public.audittag VALUES (7638092966142019801, 53);
INSERT INTO public.audittag VALUES (7741176467141908315, 32);
INSERT INTO public.audittag VALUES (7741176467141908315, 34);
INSERT INTO public.audittag VALUES (7823872139202472666, 31);
INSERT INTO public.audittag VALUES (8261322905279529427, 62);
INSERT INTO public.audittag VALUES (8261322905279529427, 63);
INSERT INTO public.audittag VALUES (9159316692257749421, 49);
INSERT INTO public.audittext VALUES (1, 739981, 'the operator added owner. admin: yes. person.added', NULL);
INSERT INTO public.audittext VALUES (2, 739981, 'the operator added the agent first-agent. owner is responsible. agent.added', NULL);
INSERT INTO public.audittext VALUES (3, 739981, 'the operator issued a token for first-agent. token.issued', NULL);
INSERT INTO public.audittext VALUES (4, 739981, 'the operator added approver-18. chat: discord:1588132628903493633, slack:u0000001. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (5, 739981, 'the operator added the agent agent-19. approver-18 is responsible. channels: discord:1588132630467969026, slack:c0000002. agent.added', NULL);
INSERT INTO public.audittext VALUES (6, 739981, 'the operator issued a token for agent-19. token.issued', NULL);
INSERT INTO public.audittext VALUES (7, 739981, 'the operator added approver-20. chat: discord:1588132634230259715, slack:u0000003. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (8, 739981, 'the operator added the agent agent-21. approver-20 is responsible. channels: discord:1588132634368671748, slack:c0000004. agent.added', NULL);
INSERT INTO public.audittext VALUES (9, 739981, 'the operator set the rules of agent-21: #1: deny. rules.changed', NULL);
INSERT INTO public.audittext VALUES (10, 739981, 'the operator issued a token for agent-21. token.issued', NULL);
INSERT INTO public.audittext VALUES (11, 739981, 'agent-21 raised  on the task “t”. change ask.raised approval', '“run `git commit -m a`”');
INSERT INTO public.audittext VALUES (12, 739981, 'approver-20 approved  for agent-21 in slack. ask.approved', '“run `git commit -m a`”');
INSERT INTO public.audittext VALUES (13, 739981, 'agent-21 raised  on the task “t”. destructive ask.raised approval', '“run `rm -rf data`”');
INSERT INTO public.audittext VALUES (14, 739981, 'approver-20 denied  for agent-21 in slack. ask.denied', '“run `rm -rf data`”');
INSERT INTO public.audittext VALUES (15, 739981, 'agent-21 raised  on the task “t”. change ask.raised approval', '“run `npm test`”');
INSERT INTO public.audittext VALUES (16, 739981, 'approver-20 approved  for agent-21 in slack. ask.approved', '“run `npm test`”');
INSERT INTO public.audittext VALUES (17, 739981, 'the operator added approver-22. chat: discord:1588132641876475913, slack:u0000017. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (18, 739981, 'the operator added the agent agent-23. approver-22 is responsible. channels: discord:1588132642048442378, slack:c0000018. agent.added', NULL);
INSERT INTO public.audittext VALUES (19, 739981, 'the operator issued a token for agent-23. token.issued', NULL);
INSERT INTO public.audittext VALUES (20, 739981, 'agent-23 started a run of the task “task”. run.started', NULL);
INSERT INTO public.audittext VALUES (21, 739981, 'agent-23 raised  on the task “task”. ask.raised api_key acme', '“connect acme”');
INSERT INTO public.audittext VALUES (22, 739981, 'approver-22 gave a key on  for agent-23 in slack. credential.sealed acme', '“connect acme”');
INSERT INTO public.audittext VALUES (23, 739981, 'the hub checked a key at 127.0.0.1:19413 for . credential.used acme agent-23', '“connect acme”');
INSERT INTO public.audittext VALUES (24, 739981, 'approver-22 connected acme · connected 2026-12-31 09:52 utc. connection.made', NULL);
INSERT INTO public.audittext VALUES (25, 739981, 'approver-22 let agent-23 use acme · connected 2026-12-31 09:52 utc. grant.made', NULL);
INSERT INTO public.audittext VALUES (26, 739981, 'approver-22 answered  for agent-23 in slack. ask.answered acme', '“connect acme”');
INSERT INTO public.audittext VALUES (27, 739981, 'the operator added approver-25. groups: group-24. chat: discord:1588132646343409677, slack:u0000025. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (28, 739981, 'the operator shared acme · connected 2026-12-31 09:52 utc with the group group-24. connection.shared', NULL);
INSERT INTO public.audittext VALUES (29, 739981, 'the operator added the agent agent-26. approver-25 is responsible. channels: discord:1588132650097311758, slack:c0000026. agent.added', NULL);
INSERT INTO public.audittext VALUES (30, 739981, 'the operator issued a token for agent-26. token.issued', NULL);
INSERT INTO public.audittext VALUES (31, 739981, 'agent-26 started a run of the task “task”. run.started', NULL);
INSERT INTO public.audittext VALUES (32, 739981, 'agent-26 raised  on the task “task”. ask.raised api_key acme', '“connect acme”');
INSERT INTO public.audittext VALUES (33, 739981, 'approver-25 let agent-26 use acme · connected 2026-12-31 09:52 utc. grant.made', NULL);
INSERT INTO public.audittext VALUES (34, 739981, 'approver-25 answered  for agent-26 in slack. ask.answered acme', '“connect acme”');
INSERT INTO public.audittext VALUES (35, 739981, 'agent-26 raised  on the task “general”. destructive ask.raised approval acme', '“acme: delete /1”');
INSERT INTO public.audittext VALUES (36, 739981, 'approver-25 approved  for agent-26 in slack. ask.approved acme', '“acme: delete /1”');
INSERT INTO public.audittext VALUES (37, 739981, 'the operator added approver-27. chat: discord:1588132655285665811, slack:u0000035. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (38, 739981, 'the operator added the agent agent-28. approver-27 is responsible. channels: discord:1588132655478603796, slack:c0000036. agent.added', NULL);
INSERT INTO public.audittext VALUES (39, 739981, 'the operator issued a token for agent-28. token.issued', NULL);
INSERT INTO public.audittext VALUES (40, 739981, 'agent-28 raised  on the task “t”. ask.raised approval', '“deploy?”');
INSERT INTO public.audittext VALUES (41, 739981, 'approver-27 approved  for agent-28 in slack. ask.approved', '“deploy?”');
INSERT INTO public.audittext VALUES (42, 739981, 'approver-27 stopped the task “t” of agent-28. task.stopped', NULL);
INSERT INTO public.audittext VALUES (43, 739981, 'approver-27 stopped agent-28. agent.stopped', NULL);
INSERT INTO public.audittext VALUES (44, 739981, 'the operator added approver-29. chat: discord:1588132659706462231, slack:u0000045. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (45, 739981, 'the operator added the agent agent-30. approver-29 is responsible. channels: discord:1588132659907788824, slack:c0000046. agent.added', NULL);
INSERT INTO public.audittext VALUES (46, 739981, 'the operator issued a token for agent-30. token.issued', NULL);
INSERT INTO public.audittext VALUES (47, 739981, 'agent-30 raised  on the task “t”. ask.raised approval', '“deploy?”');
INSERT INTO public.audittext VALUES (48, 739981, 'approver-29 wrote to agent-30 on the task “t”. task.message', NULL);
INSERT INTO public.audittext VALUES (49, 739981, 'agent-30 raised  on the task “t”. ask.raised question', '“why?”');
INSERT INTO public.audittext VALUES (50, 739981, 'the operator added approver-31. chat: discord:1588132663145791515, slack:u0000051. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (51, 739981, 'the operator added the agent agent-32. approver-31 is responsible. channels: discord:1588132663384866844, slack:c0000052. agent.added', NULL);
INSERT INTO public.audittext VALUES (52, 739981, 'the operator issued a token for agent-32. token.issued', NULL);
INSERT INTO public.audittext VALUES (53, 739981, 'agent-32 started a run of the task “task”. run.started', NULL);
INSERT INTO public.audittext VALUES (54, 739981, 'agent-32 raised  on the task “task”. ask.raised secret', '“give the agent db_url”');
INSERT INTO public.audittext VALUES (55, 739981, 'approver-31 gave agent-32 the secret db_url (always), on . secret.given slack', '“give the agent db_url”');
INSERT INTO public.audittext VALUES (56, 739981, 'approver-31 answered  for agent-32 in slack. ask.answered', '“give the agent db_url”');
INSERT INTO public.audittext VALUES (57, 739981, 'the operator added approver-33. chat: discord:1588132666052444193, slack:u0000062. admin: no. person.added', NULL);
INSERT INTO public.audittext VALUES (58, 739981, 'the operator added the agent agent-34. approver-33 is responsible. channels: discord:1588132666316685346, slack:c0000063. agent.added', NULL);
INSERT INTO public.audittext VALUES (59, 739981, 'the operator issued a token for agent-34. token.issued', NULL);
INSERT INTO public.audittext VALUES (60, 739981, 'the operator changed the webhook of agent-34. webhook.changed', NULL);
INSERT INTO public.audittext VALUES (61, 739981, 'the operator changed the agent agent-34. approver-33 is responsible. channels: discord:1588132666316685346, slack:c0000063. agent.changed', NULL);
INSERT INTO public.audittext VALUES (62, 739981, 'agent-34 raised  on the task “general”. ask.raised approval', '“deploy?”');
INSERT INTO public.audittext VALUES (63, 739981, 'approver-33 denied  for agent-34 in slack. ask.denied', '“deploy?”');
INSERT INTO public.audittext VALUES (64, 739981, 'agent-19 started a run of the task “task”. run.started', NULL);
INSERT INTO public.connection VALUES ('0788b2e6-a420-4113-9f2d-b87351dbbf5e', '2026-12-31 09:52:08.727377+00', 'acme', 'Acme', '97265663-ce6a-40b3-ba62-b6085a2cedf5', '["127.0.0.1:19413"]', '{"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}', 'bef9b803-5b24-4789-9014-4db7e393dcc6', true, NULL, NULL, NULL, 'null', 'null', NULL, false, 'null', '2026-12-31 09:52:08.727377+00', NULL, NULL, NULL, '["group-24"]', 'null', NULL);
INSERT INTO public.connection VALUES ('8680857a-085a-47fc-9434-9c529cd33f85', '2026-12-31 09:52:15.600002+00', 'acme', 'Acme', '62359352-e8de-42d3-8296-8a809e93eead', '["127.0.0.1:19413"]', '{"base_url": "http://127.0.0.1:19413/v1", "hosts": [], "headers": {}, "default_headers": {}, "api_key": {"header": "Authorization", "prefix": "Bearer ", "query": null, "basic": null, "sigv4": null, "label": "API key", "hint": "", "key_url": "https://acme.example/keys", "permissions": ["orders:read to read", "orders:write to change orders"], "check_path": "/me", "check_body": null, "check_expect": {}, "check_accepts": [], "check_accepts_if": {}, "fields": []}, "keyless": false, "mcp_path": null, "mcp_query": "", "git": null}', 'dadf11f9-aa14-4484-bcad-2acfd55b296d', true, NULL, NULL, NULL, 'null', 'null', NULL, false, 'null', '2026-12-31 09:52:15.600002+00', NULL, NULL, NULL, 'null', 'null', NULL);
INSERT INTO public.datakey VALUES ('0763f50f-f20d-4bbe-94cf-78b6a9aff57d', '2026-12-31 09:52:03.566226+00', '\x0193509017d65aa48c9d657fa2410ff133c5a99c80ee4666f27e4347010b9180ff9cc004b4ca2482dd1058c4ab7aa98c0361e6b263550f5b24253f775ab8503198b161421f5676b34a8cd5ff9e');
INSERT INTO public.denial VALUES ('e4932996-e901-441c-950a-446575e9c670', 'action:ed17467a1711183b7f74b66c1d2274be9f99c80e4fe4b4c743a3a7c8036886b4', '19fc355f-eeb0-4eb0-a215-1ab651c1313e', false);
INSERT INTO public.denial VALUES ('e4932996-e901-441c-950a-446575e9c670', '3931e8b6b5f552222c5534f00cee2dc2107fb03343404564f8b51f69e5a870e4', '19fc355f-eeb0-4eb0-a215-1ab651c1313e', false);
INSERT INTO public.fact VALUES ('origin', 'http://127.0.0.1:33483');
INSERT INTO public.file VALUES ('c5bda50b-51e0-4ec1-9b5a-dc8df2cb686d', '2026-12-31 09:52:12.460766+00', '0d5a9d51-a056-44f6-baa7-eca5da276865', 'ci.log', 'text/plain', 6);
INSERT INTO public.filecontent VALUES ('c5bda50b-51e0-4ec1-9b5a-dc8df2cb686d', '\x706173736564');
INSERT INTO public."grant" VALUES ('a167816e-8322-4a5b-8dd5-8572e486884b', '2026-12-31 09:52:08.727377+00', '91cc80e1-d7cf-4e91-bb0f-f465d53d9534', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', '97265663-ce6a-40b3-ba62-b6085a2cedf5', '{}', false, 'null');
INSERT INTO public."grant" VALUES ('3ae88d60-b923-40c6-bd35-2911ccb20c4c', '2026-12-31 09:52:10.320352+00', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', '6f65d04f-1e4f-4ee5-8735-440340e7beca', '{}', false, 'null');
INSERT INTO public."grant" VALUES ('2b532ab3-c788-4c2b-96c2-cd99652de165', '2026-12-31 09:52:15.600002+00', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', '8680857a-085a-47fc-9434-9c529cd33f85', '62359352-e8de-42d3-8296-8a809e93eead', '{}', false, 'null');
INSERT INTO public.person VALUES ('e27e57f6-f073-4665-a37b-f6a6812f5781', '2026-12-31 09:52:03.621026+00', 'owner', 'owner', NULL, true, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('62359352-e8de-42d3-8296-8a809e93eead', '2026-12-31 09:52:05.11701+00', 'approver-18', 'approver-18', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('3de2022e-ced0-4b75-8ebd-b0103233bb9f', '2026-12-31 09:52:06.084239+00', 'approver-20', 'approver-20', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('97265663-ce6a-40b3-ba62-b6085a2cedf5', '2026-12-31 09:52:07.908525+00', 'approver-22', 'approver-22', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('6f65d04f-1e4f-4ee5-8735-440340e7beca', '2026-12-31 09:52:08.991075+00', 'approver-25', 'approver-25', NULL, false, '["group-24"]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('d8751e9d-6a47-4f45-9bfa-f00d581a9cd2', '2026-12-31 09:52:11.102308+00', 'approver-27', 'approver-27', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('510f6cd7-6c51-4d95-b957-bfe7e4831d43', '2026-12-31 09:52:12.158515+00', 'approver-29', 'approver-29', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('76b32edd-9025-4a2b-a78a-b37bab507ac5', '2026-12-31 09:52:12.98483+00', 'approver-31', 'approver-31', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.person VALUES ('66b3eeb2-6963-4324-84b8-1ab83c0cedb8', '2026-12-31 09:52:13.682629+00', 'approver-33', 'approver-33', NULL, false, '[]', 'null', 'null', NULL, NULL);
INSERT INTO public.ping VALUES ('slack', 'U0000003', 'bcace918-6332-4547-8127-7d337ebf25e9', '2026-12-31 09:52:07.696242+00');
INSERT INTO public.ping VALUES ('discord', '1588132634230259715', 'bcace918-6332-4547-8127-7d337ebf25e9', '2026-12-31 09:52:07.727549+00');
INSERT INTO public.ping VALUES ('discord', '1588132641876475913', '38f6fa14-127a-4a51-bd1c-6e43b86c1bba', '2026-12-31 09:52:08.392325+00');
INSERT INTO public.ping VALUES ('slack', 'U0000017', '38f6fa14-127a-4a51-bd1c-6e43b86c1bba', '2026-12-31 09:52:08.414931+00');
INSERT INTO public.ping VALUES ('discord', '1588132646343409677', 'e966ac79-8a1c-4218-af1d-eae66f8393a2', '2026-12-31 09:52:10.979297+00');
INSERT INTO public.ping VALUES ('slack', 'U0000025', 'e966ac79-8a1c-4218-af1d-eae66f8393a2', '2026-12-31 09:52:11.013556+00');
INSERT INTO public.ping VALUES ('discord', '1588132655285665811', 'b1533cbd-908d-46f5-b827-16da0435b1ad', '2026-12-31 09:52:11.468863+00');
INSERT INTO public.ping VALUES ('slack', 'U0000035', 'b1533cbd-908d-46f5-b827-16da0435b1ad', '2026-12-31 09:52:11.503939+00');
INSERT INTO public.ping VALUES ('slack', 'U0000045', '6b91000a-83c8-49e8-8829-40b3bb51c9f9', '2026-12-31 09:52:12.63951+00');
INSERT INTO public.ping VALUES ('discord', '1588132659706462231', '6b91000a-83c8-49e8-8829-40b3bb51c9f9', '2026-12-31 09:52:12.714145+00');
INSERT INTO public.ping VALUES ('discord', '1588132663145791515', 'ab496835-a6af-4a26-b374-8bff0d9da08f', '2026-12-31 09:52:13.464098+00');
INSERT INTO public.ping VALUES ('slack', 'U0000051', 'ab496835-a6af-4a26-b374-8bff0d9da08f', '2026-12-31 09:52:13.486661+00');
INSERT INTO public.ping VALUES ('slack', 'U0000062', 'a86c3965-9512-400b-9eda-80f3052fb0e6', '2026-12-31 09:52:14.747766+00');
INSERT INTO public.ping VALUES ('discord', '1588132666052444193', 'a86c3965-9512-400b-9eda-80f3052fb0e6', '2026-12-31 09:52:14.8132+00');
INSERT INTO public.ping VALUES ('discord', '1588132628903493633', 'dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7', '2026-12-31 09:52:16.148641+00');
INSERT INTO public.ping VALUES ('slack', 'U0000001', 'dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7', '2026-12-31 09:52:16.188743+00');
INSERT INTO public.post VALUES (1, 'bab9eafd-4e1d-4300-9351-df5d3ebd7ee1', 'slack', '2777e942-f683-45a8-8046-b546f192662e', NULL, 0, '6024255a-c436-4cad-9ef1-dc69fb2b1a39', '2026-12-31 09:52:06.925993+00', '{"channel": "C0000004", "thread": "1798710726.000005"}', '1798710727.000006', 'posted', NULL, false);
INSERT INTO public.post VALUES (2, '64f1827b-2004-4797-b81d-0e30c1c9c32e', 'discord', '2777e942-f683-45a8-8046-b546f192662e', NULL, 0, '9bef734b-0d33-4ae1-9d62-28871261cc74', '2026-12-31 09:52:06.884885+00', '{"channel": "1588132634368671748", "thread": "1588132637338238981"}', '1588132638147739654', 'posted', NULL, false);
INSERT INTO public.post VALUES (3, 'bab9eafd-4e1d-4300-9351-df5d3ebd7ee1', 'slack', '19fc355f-eeb0-4eb0-a215-1ab651c1313e', NULL, 0, '4773b0f7-b240-4dee-9735-19e796f5377c', '2026-12-31 09:52:07.300627+00', '{"channel": "C0000004", "thread": "1798710726.000005"}', '1798710727.000009', 'posted', NULL, false);
INSERT INTO public.post VALUES (4, '64f1827b-2004-4797-b81d-0e30c1c9c32e', 'discord', '19fc355f-eeb0-4eb0-a215-1ab651c1313e', NULL, 0, '8504474b-8229-4a94-aa57-a0e6c1c7e2ee', '2026-12-31 09:52:07.328332+00', '{"channel": "1588132634368671748", "thread": "1588132637338238981"}', '1588132639846432775', 'posted', NULL, false);
INSERT INTO public.post VALUES (5, 'bab9eafd-4e1d-4300-9351-df5d3ebd7ee1', 'slack', 'bcace918-6332-4547-8127-7d337ebf25e9', NULL, 0, 'bdc8fdd0-6aaf-4baf-b760-4ee4a785b39b', '2026-12-31 09:52:07.631877+00', '{"channel": "C0000004", "thread": "1798710726.000005"}', '1798710727.000012', 'posted', NULL, false);
INSERT INTO public.post VALUES (6, '64f1827b-2004-4797-b81d-0e30c1c9c32e', 'discord', 'bcace918-6332-4547-8127-7d337ebf25e9', NULL, 0, 'c4b42837-59ad-499b-8d5e-5e49f1c1c8e8', '2026-12-31 09:52:07.654154+00', '{"channel": "1588132634368671748", "thread": "1588132637338238981"}', '1588132641096335368', 'posted', NULL, false);
INSERT INTO public.post VALUES (7, '4edc7e6c-b331-4516-acd2-fe17a0b8d392', 'slack', '38f6fa14-127a-4a51-bd1c-6e43b86c1bba', NULL, 0, 'ea1b72c3-264f-4479-8504-4f2eff6a5fc5', '2026-12-31 09:52:08.328685+00', '{"channel": "C0000018", "thread": "1798710728.000019"}', '1798710728.000020', 'posted', NULL, false);
INSERT INTO public.post VALUES (8, '8360cb70-8747-4b3c-a97b-51cc84f8444a', 'discord', '38f6fa14-127a-4a51-bd1c-6e43b86c1bba', NULL, 0, 'a68b51a4-f3eb-4000-9c39-db8264aaed85', '2026-12-31 09:52:08.301013+00', '{"channel": "1588132642048442378", "thread": "1588132643336093707"}', '1588132643864576012', 'posted', NULL, false);
INSERT INTO public.post VALUES (9, '65c957c3-35e7-4750-a67b-aed003ff044a', 'slack', 'c0b1042a-54de-4299-9327-95430ba3bc78', NULL, 0, '758425ed-f671-4c5a-8ea5-b2fc2e90fe12', '2026-12-31 09:52:10.228516+00', '{"channel": "C0000026", "thread": "1798710730.000027"}', '1798710730.000028', 'posted', NULL, false);
INSERT INTO public.post VALUES (10, '1a54f694-fc45-4dc7-b4de-fbee5b3c925d', 'discord', 'c0b1042a-54de-4299-9327-95430ba3bc78', NULL, 0, '21705128-1f31-4b66-9580-736b74f1cfc9', '2026-12-31 09:52:10.198313+00', '{"channel": "1588132650097311758", "thread": "1588132651334631439"}', '1588132651762450448', 'posted', NULL, false);
INSERT INTO public.post VALUES (12, '38534deb-88cd-4460-8155-b3b647681720', 'discord', 'e966ac79-8a1c-4218-af1d-eae66f8393a2', NULL, 0, '42e5b4aa-93d5-4a55-abc0-fe7cb891b817', '2026-12-31 09:52:10.881611+00', '{"channel": "1588132650097311758", "thread": "1588132653855408145"}', '1588132654711046162', 'posted', NULL, false);
INSERT INTO public.post VALUES (11, '090a5b6f-4cd4-46d0-baed-3b15235e6bf7', 'slack', 'e966ac79-8a1c-4218-af1d-eae66f8393a2', NULL, 0, 'eb39e18e-6b68-4f21-96d5-ffdb6c65e6fc', '2026-12-31 09:52:10.919412+00', '{"channel": "C0000026", "thread": "1798710730.000031"}', '1798710731.000032', 'posted', NULL, false);
INSERT INTO public.post VALUES (17, '2d0b0f18-f0d0-4121-86d7-1fd46b660f0a', 'slack', 'f7566325-854c-4dc9-b016-50d543266665', NULL, 0, '58381fb8-c599-45b4-a8d0-4c4b4bff0474', '2026-12-31 09:52:12.972561+00', '{"channel": "C0000046", "thread": "1798710732.000047"}', '1798710733.000053', 'posted', NULL, false);
INSERT INTO public.post VALUES (14, 'bce969d7-cdcb-49f9-9a9c-90a2be755afe', 'discord', 'b1533cbd-908d-46f5-b827-16da0435b1ad', NULL, 0, '64e60cb3-c873-47ca-bf0f-9cc060b006b6', '2026-12-31 09:52:11.39276+00', '{"channel": "1588132655478603796", "thread": "1588132656166469653"}', '1588132656749477910', 'posted', NULL, false);
INSERT INTO public.post VALUES (13, '18c3ffd9-4fe2-4ee8-9704-ec13a27cfab2', 'slack', 'b1533cbd-908d-46f5-b827-16da0435b1ad', NULL, 0, '5e67103e-23a2-44fe-bac0-91eea56fccbf', '2026-12-31 09:52:11.461448+00', '{"channel": "C0000036", "thread": "1798710731.000037"}', '1798710731.000038', 'posted', NULL, false);
INSERT INTO public.post VALUES (18, '1a3acca7-f213-4a0d-b774-f2f772f6a309', 'discord', 'f7566325-854c-4dc9-b016-50d543266665', NULL, 0, '6212d362-87ad-4f12-b981-df36e6674ed2', '2026-12-31 09:52:13.028574+00', '{"channel": "1588132659907788824", "thread": "1588132660478214169"}', '1588132663590387741', 'posted', NULL, false);
INSERT INTO public.post VALUES (15, '2d0b0f18-f0d0-4121-86d7-1fd46b660f0a', 'slack', '6b91000a-83c8-49e8-8829-40b3bb51c9f9', NULL, 0, '315cdafc-2227-4505-a424-55874f587443', '2026-12-31 09:52:12.596387+00', '{"channel": "C0000046", "thread": "1798710732.000047"}', '1798710732.000048', 'posted', NULL, false);
INSERT INTO public.post VALUES (16, '1a3acca7-f213-4a0d-b774-f2f772f6a309', 'discord', '6b91000a-83c8-49e8-8829-40b3bb51c9f9', NULL, 0, 'a668595e-2e0a-44a3-aa45-a37cffcf8cd4', '2026-12-31 09:52:12.584047+00', '{"channel": "1588132659907788824", "thread": "1588132660478214169"}', '1588132661929443354', 'posted', NULL, false);
INSERT INTO public.post VALUES (21, '17c63898-a2bf-405d-8219-8daa45a45961', 'slack', 'ab496835-a6af-4a26-b374-8bff0d9da08f', NULL, 0, 'f99c6e08-05cb-4bc3-8080-8b7e25364b22', '2026-12-31 09:52:13.427795+00', '{"channel": "C0000052", "thread": "1798710733.000056"}', '1798710733.000057', 'posted', NULL, false);
INSERT INTO public.post VALUES (22, 'b46a8551-17e7-4e5b-99a6-dbadf59788d5', 'discord', 'ab496835-a6af-4a26-b374-8bff0d9da08f', NULL, 0, 'c314c812-d1dd-4796-b9ca-e27b8a9c35e5', '2026-12-31 09:52:13.410646+00', '{"channel": "1588132663384866844", "thread": "1588132664714461215"}', '1588132665083559968', 'posted', NULL, false);
INSERT INTO public.post VALUES (24, '99ce0ca2-30af-470b-a50a-03abc1dc1c95', 'discord', 'a86c3965-9512-400b-9eda-80f3052fb0e6', NULL, 0, '265e4e6a-2b06-4a7c-9f33-c68ff1e5c2b7', '2026-12-31 09:52:14.684991+00', '{"channel": "1588132666316685346", "thread": "1588132670179639331"}', '1588132670569709604', 'posted', NULL, false);
INSERT INTO public.post VALUES (23, 'c145cd9f-c726-48e6-b70b-3f35625d9d36', 'slack', 'a86c3965-9512-400b-9eda-80f3052fb0e6', NULL, 0, '1d447d80-95a4-44d3-b74e-87a58932c09f', '2026-12-31 09:52:14.698576+00', '{"channel": "C0000063", "thread": "1798710734.000064"}', '1798710734.000065', 'posted', NULL, false);
INSERT INTO public.post VALUES (25, 'a7b866f8-af9e-4865-9110-0750eff21325', 'slack', 'a1aa771b-add5-480e-8345-2f2036127fed', NULL, 0, 'c720dcfc-e377-4f35-9542-4fe10d386aab', '2026-12-31 09:52:15.208145+00', '{"channel": "C0000002", "thread": "1798710735.000068"}', '1798710735.000069', 'posted', NULL, false);
INSERT INTO public.post VALUES (30, 'd923a226-d076-413a-b545-60ae3bf149d3', 'discord', '17162cd2-fa9a-45e9-8d39-1640b567f762', NULL, 0, 'c7afe552-e730-4c6b-a199-ef9d581793ba', '2026-12-31 09:52:16.200295+00', '{"channel": "1588132630467969026", "thread": "1588132675535765543"}', '1588132676768890921', 'posted', NULL, false);
INSERT INTO public.post VALUES (29, '672726b2-91a5-41a5-a684-e7e93c6792c8', 'slack', '17162cd2-fa9a-45e9-8d39-1640b567f762', NULL, 0, 'e6f91a3e-76e2-4839-a40f-d2c024cfee74', '2026-12-31 09:52:16.212621+00', '{"channel": "C0000002", "thread": "1798710735.000074"}', '1798710736.000076', 'posted', NULL, false);
INSERT INTO public.post VALUES (32, 'd923a226-d076-413a-b545-60ae3bf149d3', 'discord', '7d0402d9-486b-4047-a145-2dd2e06a3b04', NULL, 1, '16f8e955-8d78-466c-812c-e9bbe2cb6ef8', '2026-12-31 09:52:19.296557+00', NULL, NULL, 'queued', NULL, false);
INSERT INTO public.post VALUES (31, '672726b2-91a5-41a5-a684-e7e93c6792c8', 'slack', '7d0402d9-486b-4047-a145-2dd2e06a3b04', NULL, 1, 'c965bce9-b776-4e2f-97cb-43d3ca5f5094', '2026-12-31 09:52:19.308362+00', NULL, NULL, 'queued', NULL, false);
INSERT INTO public.post VALUES (26, '5fe90296-0a14-4d4a-af5d-3c33a48e7afc', 'discord', 'a1aa771b-add5-480e-8345-2f2036127fed', NULL, 0, 'f01ff828-0cc8-4078-ae9d-25b37f271738', '2026-12-31 09:52:15.192726+00', '{"channel": "1588132630467969026", "thread": "1588132672109019173"}', '1588132672603947046', 'posted', NULL, false);
INSERT INTO public.post VALUES (28, 'd923a226-d076-413a-b545-60ae3bf149d3', 'discord', 'dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7', NULL, 0, '7190cee9-322e-43fb-8207-cf2d6a2688a1', '2026-12-31 09:52:16.08152+00', '{"channel": "1588132630467969026", "thread": "1588132675535765543"}', '1588132676307517480', 'posted', NULL, false);
INSERT INTO public.post VALUES (27, '672726b2-91a5-41a5-a684-e7e93c6792c8', 'slack', 'dd9811a9-b0f4-48d8-a7e2-85bf0e5c44f7', NULL, 0, 'b6eeb062-9b45-41bb-b9f5-0686c6dfd00c', '2026-12-31 09:52:16.095092+00', '{"channel": "C0000002", "thread": "1798710735.000074"}', '1798710736.000075', 'posted', NULL, false);
INSERT INTO public.programsecret VALUES ('429db18c-d0a8-4d22-ad37-1873bc050592', 'DB_URL', 'a23d4e0e-d7c3-4a3f-83ee-907191479bfb', '76b32edd-9025-4a2b-a78a-b37bab507ac5', 'ab496835-a6af-4a26-b374-8bff0d9da08f', 'eb4629cc-f9f9-4cb1-9717-c421213ad691', '2026-12-31 09:52:13.524657+00', NULL, NULL, NULL, NULL);
INSERT INTO public.run VALUES ('19db0767-0c64-4379-9f19-838f2dc30c59', '2026-12-31 09:52:08.015522+00', '0cea06b7-0341-4347-8323-c7987ca1b949', '2026-12-31 10:52:08.015522+00', NULL, 0, false);
INSERT INTO public.run VALUES ('758ab13f-e807-4718-a6b6-a3328f87295d', '2026-12-31 09:52:09.953244+00', 'd7ab28b5-e89e-48a6-a318-4d1c58ff7479', '2026-12-31 10:52:09.953244+00', NULL, 0, false);
INSERT INTO public.run VALUES ('0c873b9e-4d0b-41b8-9f01-6cb307773215', '2026-12-31 09:52:13.123195+00', 'd5e82071-dc2a-4781-a19f-120e9497faae', '2026-12-31 10:52:13.123195+00', NULL, 0, false);
INSERT INTO public.run VALUES ('4b1c8333-edae-4099-8559-a444e681e329', '2026-12-31 09:52:14.902492+00', 'b015cbe0-e257-4eec-a4cd-48fe48742e8a', '2026-12-31 10:52:14.902492+00', NULL, 0, false);
INSERT INTO public.runask VALUES ('38f6fa14-127a-4a51-bd1c-6e43b86c1bba', '19db0767-0c64-4379-9f19-838f2dc30c59');
INSERT INTO public.runask VALUES ('c0b1042a-54de-4299-9327-95430ba3bc78', '758ab13f-e807-4718-a6b6-a3328f87295d');
INSERT INTO public.runask VALUES ('a1aa771b-add5-480e-8345-2f2036127fed', '4b1c8333-edae-4099-8559-a444e681e329');
INSERT INTO public.secret VALUES ('bef9b803-5b24-4789-9014-4db7e393dcc6', '2026-12-31 09:52:08.727377+00', '0788b2e6-a420-4113-9f2d-b87351dbbf5e', '\x010763f50ff20d4bbe94cf78b6a9aff57dfedaf64ff7205e407c81db2094c2f0f52ec0d7d6c6785490bafaee445ae7bf9bc0ca4d3e953441d1b34fcd675aa5a465f707aa25078726d71ae4da25be09318ac089596a410125b28cb6c9515c');
INSERT INTO public.secret VALUES ('eb4629cc-f9f9-4cb1-9717-c421213ad691', '2026-12-31 09:52:13.524657+00', '429db18c-d0a8-4d22-ad37-1873bc050592', '\x010763f50ff20d4bbe94cf78b6a9aff57da6733347e79db78030b7861794f9231c87565287e52af9aa9165213926a22f3ed621fdfc7114a87fc819282031950b0690c0243b7c09e71d868bfb');
INSERT INTO public.secret VALUES ('ca33baf9-eaf4-4e3c-84d0-f7c0a9bec568', '2026-12-31 09:52:14.151884+00', 'ed448112-eac4-483b-ae31-429717520f6d', '\x010763f50ff20d4bbe94cf78b6a9aff57df5319e824c7c1be0600d8e550b07c2665f035a3f966e3a2cd3586c988787577b727910784e43a3f6d94370e7e0fb359c2bb31cb01b49143f890e07c718ecb219f13b622925b817bc88c0d8eb24221db117e4ed4bc00a035764b6295c');
INSERT INTO public.secret VALUES ('dadf11f9-aa14-4484-bcad-2acfd55b296d', '2026-12-31 09:52:15.600002+00', '8680857a-085a-47fc-9434-9c529cd33f85', '\x010763f50ff20d4bbe94cf78b6a9aff57dee0797d4500fa5957f2206b89cdf78609075708912cb5b49fa392d3545a6d2814714b9bb8b684bc2cb4b5d857590e8af6cebf3e5128116bde884228c3bddd3c0a37b55432f829ff345b89f98d3');
INSERT INTO public.task VALUES ('e4932996-e901-441c-950a-446575e9c670', '2026-12-31 09:52:06.400113+00', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', 't', 't', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('0cea06b7-0341-4347-8323-c7987ca1b949', '2026-12-31 09:52:08.015522+00', '91cc80e1-d7cf-4e91-bb0f-f465d53d9534', 'task', 'task', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('d7ab28b5-e89e-48a6-a318-4d1c58ff7479', '2026-12-31 09:52:09.953244+00', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', 'task', 'task', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('6ac5f673-9ff8-4f01-b387-4e82b31c3d0a', '2026-12-31 09:52:10.595937+00', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', 'general', 'general', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('8da086f1-85e7-4036-9f8c-17c88d34c737', '2026-12-31 09:52:11.213468+00', 'a66033d4-f639-4822-bbe6-689675b3c555', 't', 't', NULL, 'approver-27', '2026-12-31 09:52:11.667028+00', NULL);
INSERT INTO public.task VALUES ('4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', '2026-12-31 09:52:12.275464+00', '0d5a9d51-a056-44f6-baa7-eca5da276865', 't', 't', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('d5e82071-dc2a-4781-a19f-120e9497faae', '2026-12-31 09:52:13.123195+00', 'a23d4e0e-d7c3-4a3f-83ee-907191479bfb', 'task', 'task', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('2dd35ff7-8927-4c17-8311-e9074adbdac5', '2026-12-31 09:52:14.584472+00', 'ed448112-eac4-483b-ae31-429717520f6d', 'general', 'general', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('b015cbe0-e257-4eec-a4cd-48fe48742e8a', '2026-12-31 09:52:14.902492+00', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'task', 'task', NULL, NULL, NULL, NULL);
INSERT INTO public.task VALUES ('05429769-a648-4d15-b94c-3adc07e3bb20', '2026-12-31 09:52:15.8022+00', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', 'general', 'general', NULL, NULL, NULL, NULL);
INSERT INTO public.taskmessage VALUES (1, '2026-12-31 09:52:12.749034+00', '4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', 'slack:1798710732.000049', 'approver-29', 'Two things:

-- mind the gap', NULL);
INSERT INTO public.thread VALUES ('bab9eafd-4e1d-4300-9351-df5d3ebd7ee1', '2026-12-31 09:52:06.400113+00', 'e4932996-e901-441c-950a-446575e9c670', 'slack', 'C0000004', '{"channel": "C0000004", "thread": "1798710726.000005"}', 'f8d8f583-8b42-4814-94fe-00d859908ff0', '2026-12-31 09:52:06.804297+00', 'b8af5a79bc28ad73ca019a30ec127bfa83246c877af4839d508bead391e8b2c4', 0, false, NULL, NULL, '', '1798710726.000005', NULL, false);
INSERT INTO public.thread VALUES ('4edc7e6c-b331-4516-acd2-fe17a0b8d392', '2026-12-31 09:52:08.107237+00', '0cea06b7-0341-4347-8323-c7987ca1b949', 'slack', 'C0000018', '{"channel": "C0000018", "thread": "1798710728.000019"}', 'd0b07dbc-4768-46be-a647-0b479bd8140c', '2026-12-31 09:52:08.239856+00', '7dcad61d9f022967eb9326f49bce6b31473e6242a0e3a274cdf59586ab26fcf9', 0, false, NULL, NULL, '', '1798710728.000019', NULL, false);
INSERT INTO public.thread VALUES ('64f1827b-2004-4797-b81d-0e30c1c9c32e', '2026-12-31 09:52:06.400113+00', 'e4932996-e901-441c-950a-446575e9c670', 'discord', '1588132634368671748', '{"channel": "1588132634368671748", "thread": "1588132637338238981"}', 'e0de80fb-b9c3-476e-b093-67dcbfa47eda', '2026-12-31 09:52:06.777659+00', 'b8af5a79bc28ad73ca019a30ec127bfa83246c877af4839d508bead391e8b2c4', 0, false, NULL, NULL, '', '1588132637338238981', NULL, false);
INSERT INTO public.thread VALUES ('8360cb70-8747-4b3c-a97b-51cc84f8444a', '2026-12-31 09:52:08.107237+00', '0cea06b7-0341-4347-8323-c7987ca1b949', 'discord', '1588132642048442378', '{"channel": "1588132642048442378", "thread": "1588132643336093707"}', '665958a2-85e0-4ae9-a0ed-90a3114dc409', '2026-12-31 09:52:08.213301+00', '7dcad61d9f022967eb9326f49bce6b31473e6242a0e3a274cdf59586ab26fcf9', 0, false, NULL, NULL, '', '1588132643336093707', NULL, false);
INSERT INTO public.thread VALUES ('65c957c3-35e7-4750-a67b-aed003ff044a', '2026-12-31 09:52:10.025281+00', 'd7ab28b5-e89e-48a6-a318-4d1c58ff7479', 'slack', 'C0000026', '{"channel": "C0000026", "thread": "1798710730.000027"}', '5f59bd7c-aa4e-4416-bfb2-b25c6e577f48', '2026-12-31 09:52:10.152044+00', 'e4114fdd6b728d6e78b24ab586e6350d93590f9d96c5a3556223541e07531ea1', 0, false, NULL, NULL, '', '1798710730.000027', NULL, false);
INSERT INTO public.thread VALUES ('090a5b6f-4cd4-46d0-baed-3b15235e6bf7', '2026-12-31 09:52:10.595937+00', '6ac5f673-9ff8-4f01-b387-4e82b31c3d0a', 'slack', 'C0000026', '{"channel": "C0000026", "thread": "1798710730.000031"}', '6ff16a52-ce94-46f0-bdf6-56678b4ad4ca', '2026-12-31 09:52:10.755719+00', 'a33b2cee80a71791f7ddb9d2f4c51bdcbddcad9efb687610080b8d20f7b34580', 0, false, NULL, NULL, '', '1798710730.000031', NULL, false);
INSERT INTO public.thread VALUES ('1a54f694-fc45-4dc7-b4de-fbee5b3c925d', '2026-12-31 09:52:10.025281+00', 'd7ab28b5-e89e-48a6-a318-4d1c58ff7479', 'discord', '1588132650097311758', '{"channel": "1588132650097311758", "thread": "1588132651334631439"}', '2fc021b5-b06c-4033-aef9-13378e8204bd', '2026-12-31 09:52:10.131097+00', 'e4114fdd6b728d6e78b24ab586e6350d93590f9d96c5a3556223541e07531ea1', 0, false, NULL, NULL, '', '1588132651334631439', NULL, false);
INSERT INTO public.thread VALUES ('38534deb-88cd-4460-8155-b3b647681720', '2026-12-31 09:52:10.595937+00', '6ac5f673-9ff8-4f01-b387-4e82b31c3d0a', 'discord', '1588132650097311758', '{"channel": "1588132650097311758", "thread": "1588132653855408145"}', 'e24cd41c-ae68-40fd-b68a-9866b8ba108b', '2026-12-31 09:52:10.729569+00', 'a33b2cee80a71791f7ddb9d2f4c51bdcbddcad9efb687610080b8d20f7b34580', 0, false, NULL, NULL, '', '1588132653855408145', NULL, false);
INSERT INTO public.thread VALUES ('bce969d7-cdcb-49f9-9a9c-90a2be755afe', '2026-12-31 09:52:11.213468+00', '8da086f1-85e7-4036-9f8c-17c88d34c737', 'discord', '1588132655478603796', '{"channel": "1588132655478603796", "thread": "1588132656166469653"}', '7b922ae4-0f78-49c9-a4e6-023d393a6c7b', '2026-12-31 09:52:11.290173+00', 'c61f25e416be72338a4ac744d5823edfb8a8ed0b184f78cfd420d6ad5a000d2d', 0, false, NULL, NULL, '', '1588132656166469653', NULL, true);
INSERT INTO public.thread VALUES ('18c3ffd9-4fe2-4ee8-9704-ec13a27cfab2', '2026-12-31 09:52:11.213468+00', '8da086f1-85e7-4036-9f8c-17c88d34c737', 'slack', 'C0000036', '{"channel": "C0000036", "thread": "1798710731.000037"}', '533f1846-9d5f-4097-a4c2-de004f6dd547', '2026-12-31 09:52:11.315988+00', 'c61f25e416be72338a4ac744d5823edfb8a8ed0b184f78cfd420d6ad5a000d2d', 0, false, NULL, NULL, '', '1798710731.000037', NULL, true);
INSERT INTO public.thread VALUES ('2d0b0f18-f0d0-4121-86d7-1fd46b660f0a', '2026-12-31 09:52:12.275464+00', '4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', 'slack', 'C0000046', '{"channel": "C0000046", "thread": "1798710732.000047"}', 'a2c6a680-a196-4718-a372-5eed2cc4a760', '2026-12-31 09:52:12.330653+00', '7e135f4935443db1bac3708cf97280599e5b548bdd7a3b70a2a1e3cef4ebe94d', 0, false, NULL, NULL, '', '1798710732.000047', NULL, false);
INSERT INTO public.thread VALUES ('17c63898-a2bf-405d-8219-8daa45a45961', '2026-12-31 09:52:13.229757+00', 'd5e82071-dc2a-4781-a19f-120e9497faae', 'slack', 'C0000052', '{"channel": "C0000052", "thread": "1798710733.000056"}', '3352b7d1-1e64-4c6a-8ffc-ada1c5253c9d', '2026-12-31 09:52:13.345931+00', '01a61d55bc7d8dab76643f61e5cc42dfa090f3cc91a7627f823d06e8ec17879b', 0, false, NULL, NULL, '', '1798710733.000056', NULL, false);
INSERT INTO public.thread VALUES ('1a3acca7-f213-4a0d-b774-f2f772f6a309', '2026-12-31 09:52:12.275464+00', '4c6edbd9-4e64-44bd-b368-7fcd0969c4c0', 'discord', '1588132659907788824', '{"channel": "1588132659907788824", "thread": "1588132660478214169"}', '4c1f3ed8-e321-4e24-8ce6-fbff3c79f870', '2026-12-31 09:52:12.298914+00', '7e135f4935443db1bac3708cf97280599e5b548bdd7a3b70a2a1e3cef4ebe94d', 0, false, NULL, NULL, '', '1588132660478214169', NULL, false);
INSERT INTO public.thread VALUES ('b46a8551-17e7-4e5b-99a6-dbadf59788d5', '2026-12-31 09:52:13.229757+00', 'd5e82071-dc2a-4781-a19f-120e9497faae', 'discord', '1588132663384866844', '{"channel": "1588132663384866844", "thread": "1588132664714461215"}', 'b0002ffa-0aae-41b8-a004-31b583b316f1', '2026-12-31 09:52:13.326776+00', '01a61d55bc7d8dab76643f61e5cc42dfa090f3cc91a7627f823d06e8ec17879b', 0, false, NULL, NULL, '', '1588132664714461215', NULL, false);
INSERT INTO public.thread VALUES ('c145cd9f-c726-48e6-b70b-3f35625d9d36', '2026-12-31 09:52:14.584472+00', '2dd35ff7-8927-4c17-8311-e9074adbdac5', 'slack', 'C0000063', '{"channel": "C0000063", "thread": "1798710734.000064"}', '14b24360-0ab5-4241-acc1-4492852ade76', '2026-12-31 09:52:14.643018+00', '24b4bff472fa6057e6e8b1f83d5206e580908845ac7dd09d5c9b1473600eb0a3', 0, false, NULL, NULL, '', '1798710734.000064', NULL, false);
INSERT INTO public.thread VALUES ('99ce0ca2-30af-470b-a50a-03abc1dc1c95', '2026-12-31 09:52:14.584472+00', '2dd35ff7-8927-4c17-8311-e9074adbdac5', 'discord', '1588132666316685346', '{"channel": "1588132666316685346", "thread": "1588132670179639331"}', '6c804694-302d-45c1-9201-9fe7d97c69a8', '2026-12-31 09:52:14.625604+00', '24b4bff472fa6057e6e8b1f83d5206e580908845ac7dd09d5c9b1473600eb0a3', 0, false, NULL, NULL, '', '1588132670179639331', NULL, false);
INSERT INTO public.thread VALUES ('a7b866f8-af9e-4865-9110-0750eff21325', '2026-12-31 09:52:15.00121+00', 'b015cbe0-e257-4eec-a4cd-48fe48742e8a', 'slack', 'C0000002', '{"channel": "C0000002", "thread": "1798710735.000068"}', 'cd912dca-1ebf-43ac-92f7-cefbcb349d96', '2026-12-31 09:52:15.125461+00', '4d940bcdb964cd2ccd2cee92d7f51aea33f8b42c27455e8e164baf30ea18354b', 0, false, NULL, NULL, '', '1798710735.000068', NULL, false);
INSERT INTO public.thread VALUES ('d923a226-d076-413a-b545-60ae3bf149d3', '2026-12-31 09:52:15.8022+00', '05429769-a648-4d15-b94c-3adc07e3bb20', 'discord', '1588132630467969026', '{"channel": "1588132630467969026", "thread": "1588132675535765543"}', '087a000d-69fc-4152-a3a0-822f9ccd9f40', '2026-12-31 09:52:15.886551+00', 'b33f4d3b6e585e497239ad6454e426e8c6f657386484052c538ed098e49373a7', 0, false, '9944d7c6-dc68-42e5-a9f9-2cfcca0bd281', NULL, '', '1588132675535765543', NULL, false);
INSERT INTO public.thread VALUES ('5fe90296-0a14-4d4a-af5d-3c33a48e7afc', '2026-12-31 09:52:15.00121+00', 'b015cbe0-e257-4eec-a4cd-48fe48742e8a', 'discord', '1588132630467969026', '{"channel": "1588132630467969026", "thread": "1588132672109019173"}', 'b8565244-b75c-4d81-993d-842b741ad660', '2026-12-31 09:52:15.091984+00', '4d940bcdb964cd2ccd2cee92d7f51aea33f8b42c27455e8e164baf30ea18354b', 0, false, NULL, NULL, '', '1588132672109019173', NULL, false);
INSERT INTO public.thread VALUES ('672726b2-91a5-41a5-a684-e7e93c6792c8', '2026-12-31 09:52:15.8022+00', '05429769-a648-4d15-b94c-3adc07e3bb20', 'slack', 'C0000002', '{"channel": "C0000002", "thread": "1798710735.000074"}', '572541f1-251a-413f-95f2-48a23f309336', '2026-12-31 09:52:15.919249+00', 'b33f4d3b6e585e497239ad6454e426e8c6f657386484052c538ed098e49373a7', 0, false, '9944d7c6-dc68-42e5-a9f9-2cfcca0bd281', NULL, '', '1798710735.000074', NULL, false);
INSERT INTO public.ticket VALUES ('8e35bfa502906f517c4b647df4af89f90385140fafd7e090f421de27923859f7', 'sign_in', 'e27e57f6-f073-4665-a37b-f6a6812f5781', NULL, '2027-01-01 09:52:03.621026+00', NULL, NULL);
INSERT INTO public.token VALUES ('fb036e2d-c091-4990-bd63-29a7f6e13d81', '2026-12-31 09:52:03.621026+00', '1a190bd2e2095ea161f3fba3bad6dda2d9f1e4f629b587b9e100325abcd61cee', 'q1II', 'af093db4-04f0-4c65-8b50-c8c20662708c', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('4eaffd1d-3a21-4729-a54c-d9a12809d871', '2026-12-31 09:52:05.182315+00', '17d6bc8be1bdb4ba21d326ed3c6a86446cc8ea3b170b4f58d9a03b2cb1952020', 'uFes', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('13f07972-0b06-469c-9507-3140de1b058e', '2026-12-31 09:52:06.112369+00', '86511e9f78c01f8c166119dbd181a2f7167f0ffd716266d4a68e5a09d9830eaa', 'RPBc', '5b9183c5-4b9e-4c27-a0f9-96392f499ec2', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('d728f7a3-283d-460f-9c5c-0f6073430f7f', '2026-12-31 09:52:07.955654+00', '4988c23eb1b09d623d8f0a86fd5013de82f5c0968f999487011b9f548fcab62b', '383I', '91cc80e1-d7cf-4e91-bb0f-f465d53d9534', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('865b90b7-9b0a-498e-b01e-821d8d72fee6', '2026-12-31 09:52:08.015522+00', '5421e90854f4796fb62029ee3f2d5f735ff8be2b92747cf61ec937998c6a8947', 'XOB4', '91cc80e1-d7cf-4e91-bb0f-f465d53d9534', '19db0767-0c64-4379-9f19-838f2dc30c59', NULL, NULL);
INSERT INTO public.token VALUES ('c4ec366e-be7f-4e21-9d5e-4e8cd0d58015', '2026-12-31 09:52:09.867518+00', 'd36e367cf61206e61eaf0cbe135a76b5e2c8cfaba6635e5cbaa512a05903a25f', 'pgCU', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('2d2b894c-1899-42dc-815b-90938ae85922', '2026-12-31 09:52:09.953244+00', '45d4313cff47e0d3b101732def49000981c209ff0bf85446040edb25fe9efa22', 'YTDs', '9cc2eaa4-431d-4c4d-8155-553224bc0d69', '758ab13f-e807-4718-a6b6-a3328f87295d', NULL, NULL);
INSERT INTO public.token VALUES ('90eb350e-f2f2-404b-82aa-8a25daf8691d', '2026-12-31 09:52:11.149081+00', '3761a3c6315902d2bc523bbdc8f0c85dc0e4797643c0423376378be6454a6150', 'b9lQ', 'a66033d4-f639-4822-bbe6-689675b3c555', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('96e38668-b826-46ff-a267-15e2c30fff3a', '2026-12-31 09:52:12.20843+00', '969ece38ae27fa99eed481483aac47516582188e6ffbb0672d58d823c730d878', 'vwGI', '0d5a9d51-a056-44f6-baa7-eca5da276865', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('4f281a9a-8e86-4a42-8c43-2f226cea4eeb', '2026-12-31 09:52:13.04367+00', '812be578fa1ebc2151a25c1e9ee32d72dec066678c7b0bacbc6cedadba88a8db', 'MpA4', 'a23d4e0e-d7c3-4a3f-83ee-907191479bfb', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('cbea6ebd-8211-403d-9013-cc763031807d', '2026-12-31 09:52:13.123195+00', '9f47d8fe6c856c7d0b66f2521835221eb8187d245cb6a3e99dad2b2ec9f93f47', 'U5Ok', 'a23d4e0e-d7c3-4a3f-83ee-907191479bfb', '0c873b9e-4d0b-41b8-9f01-6cb307773215', NULL, NULL);
INSERT INTO public.token VALUES ('aea3db2e-1143-4d50-a846-b52b1b02627d', '2026-12-31 09:52:13.733292+00', '4ada3070f0fb7145f8260783c0f6961272d946cb7e6a479dfbd0b61bba90d322', '_WM0', 'ed448112-eac4-483b-ae31-429717520f6d', NULL, NULL, NULL);
INSERT INTO public.token VALUES ('4a2299e0-2315-4f0a-b428-890f1bcc4406', '2026-12-31 09:52:14.902492+00', 'fcfdd68bc2ed9d507b4868b69553c15223f17830fe4891bf105f33c37dc9b305', 'BTDc', '3ff813a0-8bf5-43ce-845c-9d2ad5f3f848', '4b1c8333-edae-4099-8559-a444e681e329', NULL, NULL);
INSERT INTO public.webhookevent VALUES ('ea29322e-413e-4200-8116-c42d6d845734', '2026-12-31 09:52:14.787807+00', 'ed448112-eac4-483b-ae31-429717520f6d', '{"type": "ask.settled", "timestamp": "2026-12-31T09:52:14.787807+00:00", "data": {"id": "a86c3965-9512-400b-9eda-80f3052fb0e6", "task": "general", "kind": "approval", "status": "denied", "answer": {"approved": false, "note": null}, "answered_by": ["approver-33"], "url": "http://127.0.0.1:33483/asks/a86c3965-9512-400b-9eda-80f3052fb0e6", "deliveries": [{"platform": "slack", "state": "posted", "error": null}, {"platform": "discord", "state": "queued", "error": null}], "created_at": "2026-12-31T09:52:14.584472Z", "expires_at": null}}', 3, '2026-12-31 09:52:22.995569+00');
SELECT pg_catalog.setval('public.attachment_id_seq', 1, true);
SELECT pg_catalog.setval('public.post_id_seq', 32, true);
SELECT pg_catalog.setval('public.taskmessage_id_seq', 1, true);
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
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.parkedjob
    ADD CONSTRAINT parkedjob_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.account
    ADD CONSTRAINT pk_account PRIMARY KEY (platform, user_id);
ALTER TABLE ONLY public.accountswitch
    ADD CONSTRAINT pk_accountswitch PRIMARY KEY (id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT pk_actiongrant PRIMARY KEY (id);
ALTER TABLE ONLY public.agent
    ADD CONSTRAINT pk_agent PRIMARY KEY (id);
ALTER TABLE ONLY public.agentfile
    ADD CONSTRAINT pk_agentfile PRIMARY KEY (agent_id, purpose);
ALTER TABLE ONLY public.ask
    ADD CONSTRAINT pk_ask PRIMARY KEY (id);
ALTER TABLE ONLY public.attachment
    ADD CONSTRAINT pk_attachment PRIMARY KEY (id);
ALTER TABLE ONLY public.attempt
    ADD CONSTRAINT pk_attempt PRIMARY KEY (id);
ALTER TABLE ONLY public.auditentry
    ADD CONSTRAINT pk_auditentry PRIMARY KEY (seq);
ALTER TABLE ONLY public.audithead
    ADD CONSTRAINT pk_audithead PRIMARY KEY (hash);
ALTER TABLE ONLY public.auditname
    ADD CONSTRAINT pk_auditname PRIMARY KEY (seq);
ALTER TABLE ONLY public.audittag
    ADD CONSTRAINT pk_audittag PRIMARY KEY (tag, seq);
ALTER TABLE ONLY public.audittext
    ADD CONSTRAINT pk_audittext PRIMARY KEY (seq);
ALTER TABLE ONLY public.boardkey
    ADD CONSTRAINT pk_boardkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bridge
    ADD CONSTRAINT pk_bridge PRIMARY KEY (id);
ALTER TABLE ONLY public.build
    ADD CONSTRAINT pk_build PRIMARY KEY (id);
ALTER TABLE ONLY public.bundle
    ADD CONSTRAINT pk_bundle PRIMARY KEY (package);
ALTER TABLE ONLY public.clientauthorization
    ADD CONSTRAINT pk_clientauthorization PRIMARY KEY (id);
ALTER TABLE ONLY public.connection
    ADD CONSTRAINT pk_connection PRIMARY KEY (id);
ALTER TABLE ONLY public.datakey
    ADD CONSTRAINT pk_datakey PRIMARY KEY (id);
ALTER TABLE ONLY public.denial
    ADD CONSTRAINT pk_denial PRIMARY KEY (task_id, key, ask_id);
ALTER TABLE ONLY public.fact
    ADD CONSTRAINT pk_fact PRIMARY KEY (name);
ALTER TABLE ONLY public.file
    ADD CONSTRAINT pk_file PRIMARY KEY (id);
ALTER TABLE ONLY public.filecontent
    ADD CONSTRAINT pk_filecontent PRIMARY KEY (file_id);
ALTER TABLE ONLY public."grant"
    ADD CONSTRAINT pk_grant PRIMARY KEY (id);
ALTER TABLE ONLY public.heldanswer
    ADD CONSTRAINT pk_heldanswer PRIMARY KEY (id);
ALTER TABLE ONLY public.keycheck
    ADD CONSTRAINT pk_keycheck PRIMARY KEY (id);
ALTER TABLE ONLY public.modelkey
    ADD CONSTRAINT pk_modelkey PRIMARY KEY (person_id);
ALTER TABLE ONLY public.note
    ADD CONSTRAINT pk_note PRIMARY KEY (id);
ALTER TABLE ONLY public.notification
    ADD CONSTRAINT pk_notification PRIMARY KEY (id);
ALTER TABLE ONLY public.person
    ADD CONSTRAINT pk_person PRIMARY KEY (id);
ALTER TABLE ONLY public.ping
    ADD CONSTRAINT pk_ping PRIMARY KEY (platform, account);
ALTER TABLE ONLY public.post
    ADD CONSTRAINT pk_post PRIMARY KEY (id);
ALTER TABLE ONLY public.programsecret
    ADD CONSTRAINT pk_programsecret PRIMARY KEY (id);
ALTER TABLE ONLY public.promotion
    ADD CONSTRAINT pk_promotion PRIMARY KEY (agent_id, tool_id);
ALTER TABLE ONLY public.relay
    ADD CONSTRAINT pk_relay PRIMARY KEY (id);
ALTER TABLE ONLY public.remotetool
    ADD CONSTRAINT pk_remotetool PRIMARY KEY (connection_id, name);
ALTER TABLE ONLY public.revocation
    ADD CONSTRAINT pk_revocation PRIMARY KEY (id);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT pk_run PRIMARY KEY (id);
ALTER TABLE ONLY public.runask
    ADD CONSTRAINT pk_runask PRIMARY KEY (ask_id, run_id);
ALTER TABLE ONLY public.secret
    ADD CONSTRAINT pk_secret PRIMARY KEY (id);
ALTER TABLE ONLY public.setup
    ADD CONSTRAINT pk_setup PRIMARY KEY (id);
ALTER TABLE ONLY public.skip
    ADD CONSTRAINT pk_skip PRIMARY KEY (agent_id, slug);
ALTER TABLE ONLY public.syncedgroup
    ADD CONSTRAINT pk_syncedgroup PRIMARY KEY (name);
ALTER TABLE ONLY public.tally
    ADD CONSTRAINT pk_tally PRIMARY KEY (task_id);
ALTER TABLE ONLY public.task
    ADD CONSTRAINT pk_task PRIMARY KEY (id);
ALTER TABLE ONLY public.taskmessage
    ADD CONSTRAINT pk_taskmessage PRIMARY KEY (id);
ALTER TABLE ONLY public.thread
    ADD CONSTRAINT pk_thread PRIMARY KEY (id);
ALTER TABLE ONLY public.ticket
    ADD CONSTRAINT pk_ticket PRIMARY KEY (digest);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT pk_token PRIMARY KEY (id);
ALTER TABLE ONLY public.tool
    ADD CONSTRAINT pk_tool PRIMARY KEY (id);
ALTER TABLE ONLY public.version
    ADD CONSTRAINT pk_version PRIMARY KEY (id);
ALTER TABLE ONLY public.webhookevent
    ADD CONSTRAINT pk_webhookevent PRIMARY KEY (id);
ALTER TABLE ONLY public.accountswitch
    ADD CONSTRAINT uq_accountswitch_connection_id UNIQUE (connection_id);
ALTER TABLE ONLY public.agent
    ADD CONSTRAINT uq_agent_handle UNIQUE (handle);
ALTER TABLE ONLY public.ask
    ADD CONSTRAINT uq_ask_agent_id_idempotency_key UNIQUE (agent_id, idempotency_key);
ALTER TABLE ONLY public.attempt
    ADD CONSTRAINT uq_attempt_build_id_number UNIQUE (build_id, number);
ALTER TABLE ONLY public.boardkey
    ADD CONSTRAINT uq_boardkey_bridge_id_person_id UNIQUE (bridge_id, person_id);
ALTER TABLE ONLY public.bridge
    ADD CONSTRAINT uq_bridge_url UNIQUE (url);
ALTER TABLE ONLY public.clientauthorization
    ADD CONSTRAINT uq_clientauthorization_code_digest UNIQUE (code_digest);
ALTER TABLE ONLY public.clientauthorization
    ADD CONSTRAINT uq_clientauthorization_family_digest UNIQUE (family_digest);
ALTER TABLE ONLY public."grant"
    ADD CONSTRAINT uq_grant_agent_id_connection_id UNIQUE (agent_id, connection_id);
ALTER TABLE ONLY public.keycheck
    ADD CONSTRAINT uq_keycheck_ask_id UNIQUE (ask_id);
ALTER TABLE ONLY public.parkedjob
    ADD CONSTRAINT uq_parkedjob_name_subject UNIQUE (name, subject);
ALTER TABLE ONLY public.person
    ADD CONSTRAINT uq_person_handle UNIQUE (handle);
ALTER TABLE ONLY public.relay
    ADD CONSTRAINT uq_relay_ask_id UNIQUE (ask_id);
ALTER TABLE ONLY public.setup
    ADD CONSTRAINT uq_setup_ask_id UNIQUE (ask_id);
ALTER TABLE ONLY public.task
    ADD CONSTRAINT uq_task_agent_id_key UNIQUE (agent_id, key);
ALTER TABLE ONLY public.taskmessage
    ADD CONSTRAINT uq_taskmessage_task_id_source UNIQUE (task_id, source);
ALTER TABLE ONLY public.thread
    ADD CONSTRAINT uq_thread_task_id_platform_recipient UNIQUE (task_id, platform, recipient);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT uq_token_digest UNIQUE (digest);
ALTER TABLE ONLY public.tool
    ADD CONSTRAINT uq_tool_person_id_vendor_name UNIQUE (person_id, vendor, name);
ALTER TABLE ONLY public.version
    ADD CONSTRAINT uq_version_tool_id_number UNIQUE (tool_id, number);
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
CREATE INDEX ix_account_person_id ON public.account USING btree (person_id);
CREATE INDEX ix_actiongrant_agent_id_task_id ON public.actiongrant USING btree (agent_id, task_id);
CREATE INDEX ix_actiongrant_ask_id ON public.actiongrant USING btree (ask_id);
CREATE INDEX ix_actiongrant_source_id ON public.actiongrant USING btree (source_id);
CREATE INDEX ix_agent_responsible_id ON public.agent USING btree (responsible_id);
CREATE INDEX ix_ask_addressee_id ON public.ask USING btree (addressee_id);
CREATE INDEX ix_ask_agent_id_created_at ON public.ask USING btree (agent_id, created_at);
CREATE INDEX ix_ask_approvers_task_id ON public.ask USING btree (approvers, task_id) WHERE (approvers IS NOT NULL);
CREATE INDEX ix_ask_connection_id ON public.ask USING btree (connection_id);
CREATE INDEX ix_ask_status_agent_id ON public.ask USING btree (status, agent_id);
CREATE INDEX ix_ask_task_id_created_at ON public.ask USING btree (task_id, created_at);
CREATE INDEX ix_ask_task_id_status ON public.ask USING btree (task_id, status);
CREATE INDEX ix_ask_task_id_subject_created_at ON public.ask USING btree (task_id, subject, created_at);
CREATE INDEX ix_attachment_ask_id ON public.attachment USING btree (ask_id);
CREATE INDEX ix_attachment_file_id ON public.attachment USING btree (file_id);
CREATE INDEX ix_attachment_note_id ON public.attachment USING btree (note_id);
CREATE INDEX ix_audittext_day_seq ON public.audittext USING btree (day, seq);
CREATE INDEX ix_build_agent_id_status ON public.build USING btree (agent_id, status);
CREATE INDEX ix_build_task_id_fingerprint ON public.build USING btree (task_id, fingerprint);
CREATE INDEX ix_clientauthorization_agent_id ON public.clientauthorization USING btree (agent_id);
CREATE INDEX ix_connection_person_id ON public.connection USING btree (person_id);
CREATE INDEX ix_denial_ask_id ON public.denial USING btree (ask_id);
CREATE INDEX ix_file_agent_id ON public.file USING btree (agent_id);
CREATE INDEX ix_grant_connection_id ON public."grant" USING btree (connection_id);
CREATE INDEX ix_heldanswer_ask_id ON public.heldanswer USING btree (ask_id);
CREATE INDEX ix_note_task_id ON public.note USING btree (task_id);
CREATE INDEX ix_note_task_id_created_at ON public.note USING btree (task_id, created_at);
CREATE INDEX ix_person_delegate_id ON public.person USING btree (delegate_id);
CREATE INDEX ix_post_ask_id ON public.post USING btree (ask_id);
CREATE INDEX ix_post_note_id ON public.post USING btree (note_id);
CREATE INDEX ix_post_refused ON public.post USING btree (thread_id) WHERE (error IS NOT NULL);
CREATE INDEX ix_post_thread_id_undrawn ON public.post USING btree (thread_id, undrawn);
CREATE INDEX ix_programsecret_agent_id ON public.programsecret USING btree (agent_id);
CREATE INDEX ix_promotion_tool_id ON public.promotion USING btree (tool_id);
CREATE INDEX ix_run_task_id ON public.run USING btree (task_id);
CREATE INDEX ix_runask_run_id ON public.runask USING btree (run_id);
CREATE INDEX ix_tally_note_id ON public.tally USING btree (note_id);
CREATE INDEX ix_task_created_at ON public.task USING btree (created_at);
CREATE INDEX ix_task_halted ON public.task USING btree (agent_id) WHERE (halted_by IS NOT NULL);
CREATE INDEX ix_taskmessage_created_at ON public.taskmessage USING btree (created_at);
CREATE INDEX ix_thread_address ON public.thread USING btree (address);
CREATE INDEX ix_thread_due ON public.thread USING btree (created_at) WHERE (job IS NOT NULL);
CREATE INDEX ix_thread_recipient ON public.thread USING btree (recipient) WHERE ((recipient)::text <> ''::text);
CREATE INDEX ix_thread_stalled ON public.thread USING btree (id) WHERE stalled;
CREATE INDEX ix_ticket_expires_at ON public.ticket USING btree (expires_at);
CREATE INDEX ix_ticket_person_id ON public.ticket USING btree (person_id);
CREATE INDEX ix_token_agent_id ON public.token USING btree (agent_id);
CREATE INDEX ix_token_authorization_id ON public.token USING btree (authorization_id);
CREATE INDEX ix_webhookevent_agent_id ON public.webhookevent USING btree (agent_id);
CREATE TRIGGER dbos_notifications_trigger AFTER INSERT ON dbos.notifications FOR EACH ROW EXECUTE FUNCTION dbos.notifications_function();
CREATE TRIGGER audit_no_change BEFORE DELETE OR UPDATE OR TRUNCATE ON public.auditentry FOR EACH STATEMENT EXECUTE FUNCTION public.audit_refuse();
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.account
    ADD CONSTRAINT fk_account_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.accountswitch
    ADD CONSTRAINT fk_accountswitch_connection_id FOREIGN KEY (connection_id) REFERENCES public.connection(id);
ALTER TABLE ONLY public.accountswitch
    ADD CONSTRAINT fk_accountswitch_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.accountswitch
    ADD CONSTRAINT fk_accountswitch_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT fk_actiongrant_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT fk_actiongrant_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT fk_actiongrant_connection_id FOREIGN KEY (connection_id) REFERENCES public.connection(id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT fk_actiongrant_source_id FOREIGN KEY (source_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT fk_actiongrant_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.actiongrant
    ADD CONSTRAINT fk_actiongrant_version_id FOREIGN KEY (version_id) REFERENCES public.version(id);
ALTER TABLE ONLY public.agent
    ADD CONSTRAINT fk_agent_responsible_id FOREIGN KEY (responsible_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.agent
    ADD CONSTRAINT fk_agent_webhook_secret_id FOREIGN KEY (webhook_secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.agentfile
    ADD CONSTRAINT fk_agentfile_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.ask
    ADD CONSTRAINT fk_ask_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.ask
    ADD CONSTRAINT fk_ask_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.attachment
    ADD CONSTRAINT fk_attachment_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.attachment
    ADD CONSTRAINT fk_attachment_file_id FOREIGN KEY (file_id) REFERENCES public.file(id);
ALTER TABLE ONLY public.attachment
    ADD CONSTRAINT fk_attachment_note_id FOREIGN KEY (note_id) REFERENCES public.note(id);
ALTER TABLE ONLY public.attachment
    ADD CONSTRAINT fk_attachment_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.attempt
    ADD CONSTRAINT fk_attempt_build_id FOREIGN KEY (build_id) REFERENCES public.build(id);
ALTER TABLE ONLY public.boardkey
    ADD CONSTRAINT fk_boardkey_bridge_id FOREIGN KEY (bridge_id) REFERENCES public.bridge(id);
ALTER TABLE ONLY public.boardkey
    ADD CONSTRAINT fk_boardkey_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.boardkey
    ADD CONSTRAINT fk_boardkey_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.bridge
    ADD CONSTRAINT fk_bridge_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.build
    ADD CONSTRAINT fk_build_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.build
    ADD CONSTRAINT fk_build_note_id FOREIGN KEY (note_id) REFERENCES public.note(id);
ALTER TABLE ONLY public.build
    ADD CONSTRAINT fk_build_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.clientauthorization
    ADD CONSTRAINT fk_clientauthorization_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.clientauthorization
    ADD CONSTRAINT fk_clientauthorization_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.connection
    ADD CONSTRAINT fk_connection_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.connection
    ADD CONSTRAINT fk_connection_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.denial
    ADD CONSTRAINT fk_denial_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.denial
    ADD CONSTRAINT fk_denial_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.file
    ADD CONSTRAINT fk_file_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.filecontent
    ADD CONSTRAINT fk_filecontent_file_id FOREIGN KEY (file_id) REFERENCES public.file(id);
ALTER TABLE ONLY public."grant"
    ADD CONSTRAINT fk_grant_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public."grant"
    ADD CONSTRAINT fk_grant_connection_id FOREIGN KEY (connection_id) REFERENCES public.connection(id);
ALTER TABLE ONLY public."grant"
    ADD CONSTRAINT fk_grant_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.heldanswer
    ADD CONSTRAINT fk_heldanswer_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.heldanswer
    ADD CONSTRAINT fk_heldanswer_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.heldanswer
    ADD CONSTRAINT fk_heldanswer_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.keycheck
    ADD CONSTRAINT fk_keycheck_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.keycheck
    ADD CONSTRAINT fk_keycheck_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.keycheck
    ADD CONSTRAINT fk_keycheck_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.modelkey
    ADD CONSTRAINT fk_modelkey_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.modelkey
    ADD CONSTRAINT fk_modelkey_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.note
    ADD CONSTRAINT fk_note_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.notification
    ADD CONSTRAINT fk_notification_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.post
    ADD CONSTRAINT fk_post_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.post
    ADD CONSTRAINT fk_post_note_id FOREIGN KEY (note_id) REFERENCES public.note(id);
ALTER TABLE ONLY public.post
    ADD CONSTRAINT fk_post_thread_id FOREIGN KEY (thread_id) REFERENCES public.thread(id);
ALTER TABLE ONLY public.programsecret
    ADD CONSTRAINT fk_programsecret_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.programsecret
    ADD CONSTRAINT fk_programsecret_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.programsecret
    ADD CONSTRAINT fk_programsecret_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.programsecret
    ADD CONSTRAINT fk_programsecret_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.programsecret
    ADD CONSTRAINT fk_programsecret_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.promotion
    ADD CONSTRAINT fk_promotion_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.promotion
    ADD CONSTRAINT fk_promotion_tool_id FOREIGN KEY (tool_id) REFERENCES public.tool(id);
ALTER TABLE ONLY public.relay
    ADD CONSTRAINT fk_relay_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.relay
    ADD CONSTRAINT fk_relay_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.relay
    ADD CONSTRAINT fk_relay_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.remotetool
    ADD CONSTRAINT fk_remotetool_connection_id FOREIGN KEY (connection_id) REFERENCES public.connection(id);
ALTER TABLE ONLY public.revocation
    ADD CONSTRAINT fk_revocation_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.revocation
    ADD CONSTRAINT fk_revocation_secret_id FOREIGN KEY (secret_id) REFERENCES public.secret(id);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT fk_run_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.runask
    ADD CONSTRAINT fk_runask_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.runask
    ADD CONSTRAINT fk_runask_run_id FOREIGN KEY (run_id) REFERENCES public.run(id);
ALTER TABLE ONLY public.setup
    ADD CONSTRAINT fk_setup_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.setup
    ADD CONSTRAINT fk_setup_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.skip
    ADD CONSTRAINT fk_skip_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.skip
    ADD CONSTRAINT fk_skip_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.skip
    ADD CONSTRAINT fk_skip_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.tally
    ADD CONSTRAINT fk_tally_note_id FOREIGN KEY (note_id) REFERENCES public.note(id);
ALTER TABLE ONLY public.tally
    ADD CONSTRAINT fk_tally_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.task
    ADD CONSTRAINT fk_task_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.taskmessage
    ADD CONSTRAINT fk_taskmessage_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.thread
    ADD CONSTRAINT fk_thread_task_id FOREIGN KEY (task_id) REFERENCES public.task(id);
ALTER TABLE ONLY public.ticket
    ADD CONSTRAINT fk_ticket_ask_id FOREIGN KEY (ask_id) REFERENCES public.ask(id);
ALTER TABLE ONLY public.ticket
    ADD CONSTRAINT fk_ticket_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT fk_token_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT fk_token_authorization_id FOREIGN KEY (authorization_id) REFERENCES public.clientauthorization(id);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT fk_token_run_id FOREIGN KEY (run_id) REFERENCES public.run(id);
ALTER TABLE ONLY public.tool
    ADD CONSTRAINT fk_tool_person_id FOREIGN KEY (person_id) REFERENCES public.person(id);
ALTER TABLE ONLY public.version
    ADD CONSTRAINT fk_version_build_id FOREIGN KEY (build_id) REFERENCES public.build(id);
ALTER TABLE ONLY public.version
    ADD CONSTRAINT fk_version_tool_id FOREIGN KEY (tool_id) REFERENCES public.tool(id);
ALTER TABLE ONLY public.webhookevent
    ADD CONSTRAINT fk_webhookevent_agent_id FOREIGN KEY (agent_id) REFERENCES public.agent(id);
