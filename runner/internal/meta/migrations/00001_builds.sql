-- +goose Up
create table meta.builds (
    build_id integer not null,
    started_at timestamp not null,
    finished_at timestamp,
    wqrun_version varchar not null,
    project_name varchar not null,
    project_hash varchar not null,
    vars json not null,
    selection varchar,
    is_demo boolean not null
);
comment on table meta.builds is 'Every published build. Times are UTC.';

create view meta.current_build as
select build_id, started_at from meta.builds order by build_id desc limit 1;

create table meta.nodes (
    node_id varchar not null,
    kind varchar not null,
    schema_name varchar not null,
    name varchar not null,
    materialized varchar not null,
    path varchar not null,
    description varchar not null,
    source_sql varchar not null,
    compiled_sql varchar not null,
    parents varchar[] not null,
    tags varchar[] not null,
    has_migration boolean not null,
    is_stale boolean not null,
    row_count bigint,
    build_id integer,
    seconds double,
    fingerprint varchar not null,
    version varchar not null
);
comment on table meta.nodes is 'The sources, seeds, macros and models of the project, and the build that last ran each.';

create table meta.tests (
    test_id varchar not null,
    kind varchar not null,
    path varchar not null,
    parents varchar[] not null,
    status varchar not null,
    message varchar not null,
    failures bigint not null,
    first_rows varchar not null,
    build_id integer not null,
    fingerprint varchar not null
);
comment on table meta.tests is 'The latest result of each test that holds for the data in this file.';

create table meta.node_runs (
    build_id integer not null,
    node_id varchar not null,
    row_count bigint,
    seconds double not null
);
comment on table meta.node_runs is 'What each build ran, and how long it took.';

create table meta.test_results (
    build_id integer not null,
    test_id varchar not null,
    status varchar not null,
    message varchar not null,
    failures bigint not null,
    seconds double not null
);
comment on table meta.test_results is 'The tests that each build ran.';
