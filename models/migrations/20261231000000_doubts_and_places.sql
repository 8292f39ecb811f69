-- +goose Up
alter table trusted.locations add column name varchar;
alter table trusted.locations add column water_type varchar;
alter table trusted.locations add column location_group varchar;
alter table trusted.locations add column latitude double;
alter table trusted.locations add column longitude double;
alter table trusted.locations add column time_zone varchar;

alter table trusted.parameters alter column min_value drop not null;
alter table trusted.parameters alter column max_value drop not null;
alter table trusted.parameters add column is_listed boolean default true;

alter table trusted.measurements drop column reading_key;
alter table trusted.measurements add column doubt varchar;
alter table trusted.measurements add column result_id bigint;
alter table trusted.measurements add column row_id bigint;
alter table trusted.measurements add column reading_id bigint;
alter table trusted.measurements add column pair_id bigint;
alter table trusted.measurements add column deployment_id bigint;
alter table trusted.measurements add column reading_number integer;
alter table trusted.measurements alter column review_decision type enum ('accept', 'correct', 'drift');

alter table trusted.rejected_rows add column source_line integer;
alter table trusted.rejected_rows add column fault_text varchar;
alter table trusted.rejected_rows add column censor enum ('<', '>');
alter table trusted.rejected_rows add column reported_qualifier varchar;
alter table trusted.rejected_rows add column date_precision enum ('day', 'month', 'year');
alter table trusted.rejected_rows add column sample_time time;
alter table trusted.rejected_rows add column depth_m double;
alter table trusted.rejected_rows add column sample_id varchar;
