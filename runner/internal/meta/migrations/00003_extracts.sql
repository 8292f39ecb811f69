-- +goose Up
create table meta.extracts (
    source varchar not null,
    fingerprint varchar not null,
    state json not null
);
comment on table meta.extracts is 'What the next extract of a database or API source needs to know of the last: its columns, and how far its cursor got.';
