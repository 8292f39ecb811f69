-- +goose Up
create schema if not exists raw;

create table meta.source_files (
    source varchar not null,
    source_file varchar not null,
    source_sheet varchar,
    file_hash varchar,
    file_bytes bigint,
    row_count bigint not null,
    header_line integer,
    delimiter varchar,
    read_at timestamp not null,
    is_demo boolean not null default false,
    "decimal" varchar,
    date_order varchar,
    location varchar,
    has_typed_cells boolean not null default false,
    sheet_position integer,
    read_settings varchar,
    note varchar
);
comment on table meta.source_files is 'Each file, sheet or extract that the raw tables now hold. A file''s hash is its SHA-256.';

create table meta.source_columns (
    source varchar not null,
    source_file varchar not null,
    source_sheet varchar,
    position integer not null,
    header varchar not null,
    column_name varchar not null,
    cell_index integer not null
);
comment on table meta.source_columns is 'The columns that each file or sheet has, and where they are in its raw table and its cells view.';
