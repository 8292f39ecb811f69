-- +goose Up
alter table meta.builds add column restored_build_id integer;
comment on column meta.builds.restored_build_id is 'For a rollback, the build whose data it published again.';

alter table meta.nodes add column stored_parents varchar[];
alter table meta.nodes add column file_hash varchar;
alter table meta.nodes add column keeps_history boolean;
alter table meta.nodes add column is_retired boolean;
alter table meta.nodes add column diff json;
alter table meta.nodes add column migrated_ddl varchar;
comment on column meta.nodes.stored_parents is 'Its parents, with each ephemeral model replaced by what that reads.';
comment on column meta.nodes.is_retired is 'An incremental model that has left the project, and whose rows are kept.';
comment on column meta.nodes.migrated_ddl is 'The table as the migrations made it, while a rollback has an earlier one in its place.';

alter table meta.tests add column guarantee json;
comment on column meta.tests.guarantee is 'What the test proves of every row of a relation, from which an export takes its keys.';

create table meta.build_changes (
    build_id integer not null,
    kind varchar not null,
    name varchar not null,
    change varchar not null,
    detail varchar not null
);
comment on table meta.build_changes is 'What caused each build: the files, seeds, vars and models that differ from the build before.';
