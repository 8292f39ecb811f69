-- +goose Up
create schema if not exists trusted;

create table trusted.locations (
    location_id bigint not null,
    location varchar not null check (location <> '')
);

create table trusted.parameters (
    parameter_id integer not null,
    parameter_code varchar not null,
    parameter_name varchar not null,
    unit varchar not null,
    speciation varchar,
    min_value double not null,
    max_value double not null,
    is_concentration boolean not null,
    check (min_value < max_value)
);

create table trusted.measurements (
    location_id bigint not null,
    parameter_id integer not null,
    sample_date date not null,
    date_precision enum ('day', 'month', 'year') not null,
    sample_time time,
    depth_m double,
    value double check (isfinite(value)),
    censor enum ('<', '>'),
    is_outlier boolean,
    is_suspected_fill boolean not null,
    is_suspected_unit_shift boolean not null,
    is_usable boolean not null,
    review_decision enum ('accept', 'correct'),
    source_row integer not null check (source_row >= 1),
    reading_key integer not null
);

create table trusted.rejected_rows (
    source_file varchar not null,
    source_sheet varchar,
    source_row integer not null check (source_row >= 1),
    source_column varchar not null,
    raw_value varchar,
    reason varchar not null,
    explanation varchar not null,
    is_set_aside boolean not null,
    location varchar,
    parameter_code varchar,
    sample_date date,
    value double,
    reported_parameter varchar,
    reported_unit varchar
);

create table trusted.gaps (
    location_id bigint not null,
    parameter_id integer not null,
    from_date date not null,
    to_date date not null,
    missing_months integer not null check (missing_months >= 1),
    is_small boolean not null,
    usual_interval_months double not null,
    check (from_date <= to_date)
);

create table trusted.outlier_fences (
    location_id bigint,
    parameter_id integer not null,
    is_log_scale boolean not null,
    value_count integer not null,
    lower_quartile double not null,
    upper_quartile double not null,
    lower_fence double not null,
    upper_fence double not null,
    check (lower_fence <= upper_fence)
);

create table trusted.ingestion_runs (
    ingestion_run_id bigint not null,
    build_id bigint not null,
    ingested_at timestamp not null,
    source varchar not null,
    source_file varchar not null,
    source_sheet varchar,
    file_hash varchar,
    raw_rows bigint not null,
    raw_measurement_rows bigint not null,
    accepted_measurements bigint not null,
    rejected_rows bigint not null,
    duplicates_removed bigint not null
);

-- +goose Down
drop table trusted.ingestion_runs;
drop table trusted.outlier_fences;
drop table trusted.gaps;
drop table trusted.rejected_rows;
drop table trusted.measurements;
drop table trusted.parameters;
drop table trusted.locations;
