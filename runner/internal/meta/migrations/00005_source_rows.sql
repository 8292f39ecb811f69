-- +goose Up
alter table meta.source_files add column source_file_id bigint;
alter table meta.source_files add column shape varchar;
alter table meta.source_files add column time_zone varchar;
alter table meta.source_files add column date_system integer;
alter table meta.source_files add column is_from_flag boolean;
alter table meta.source_columns add column source_file_id bigint;

update meta.source_files set source_file_id =
    ('0x' || left(sha256(concat(source, chr(0), source_file, chr(0), source_sheet)), 16))::ubigint >> 2;
update meta.source_columns set source_file_id =
    ('0x' || left(sha256(concat(source, chr(0), source_file, chr(0), source_sheet)), 16))::ubigint >> 2;

create table meta.file_rows (
    source_file_id bigint,
    source_row integer,
    source_line integer,
    cells_text varchar using compression fsst
);
comment on table meta.file_rows is 'The rows of every file, packed. Models read them through meta.source_rows or raw.';

-- Each load of a source makes this view anew.
create view meta.source_rows as
select source_file_id, source_row, source_line, []::varchar[] as cells from meta.file_rows where false;

comment on table meta.source_columns is 'The columns of each file or sheet, and where each is among its rows'' cells.';
