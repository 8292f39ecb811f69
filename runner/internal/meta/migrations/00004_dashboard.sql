-- +goose Up
create table meta.dashboard (
    definition json not null
);
comment on table meta.dashboard is 'One row: the pages, filters and charts that the project declared, as checked against this build.';
