-- The columns of wide files that hold results: all those that have no other role.
with companions as (
    select
        file_id,
        owner_position as position,
        min(cell_index) filter (role = 'qualifier') as qualifier_cell,
        min(cell_index) filter (role = 'is_censored') as is_censored_cell,
        min(cell_index) filter (role = 'limit') as limit_cell,
        min(note) filter (role = 'limit') as limit_unit_text,
        min(cell_index) filter (role = 'unit') as unit_cell
    from staging.companion_columns
    group by file_id, owner_position
)

select
    (row_number() over (order by file_id, position))::integer as heading_key,
    file_id,
    columns.header,
    columns.cell_index,
    units_rows.cells[columns.cell_index] as unit_text,
    companions.qualifier_cell,
    companions.is_censored_cell,
    companions.limit_cell,
    companions.limit_unit_text,
    companions.unit_cell,
    companions.position is not null as has_companions
from staging.file_columns as columns
inner join staging.files as files using (file_id)
anti join staging.companion_columns using (file_id, position)
left join companions using (file_id, position)
left join staging.units_rows as units_rows using (file_id)
where files.source = 'monitoring' and columns.role is null
