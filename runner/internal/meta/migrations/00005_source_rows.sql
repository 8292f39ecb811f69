-- +goose Up
alter table meta.source_files add column source_file_id bigint;
alter table meta.source_files add column shape varchar;
alter table meta.source_files add column time_zone varchar;
alter table meta.source_files add column date_system integer;
alter table meta.source_columns add column source_file_id bigint;

create table meta.source_rows (
    source_file_id bigint,
    source_row integer,
    source_line integer,
    cells varchar[]
);
comment on table meta.source_rows is 'Every row of every source. meta.source_columns says which cell is which column.';
