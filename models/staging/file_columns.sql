-- Each file's columns, with the role that seeds/column_aliases.csv gives them. Where several columns could fill a role,
-- the most preferred does. A header may end in a note, as in "Date (MM/DD/YYYY)", "Depth m" or "Time, GMT-05:00".
with headers as (
    select
        header,
        name_key(header) as whole_key,
        coalesce(bracketed_note(header), first_match(lower(header), 'depth[ _,]+(m|cm|ft)$')) as note,
        name_key(regexp_replace(without_note(header), '(depth)[ _,]+(?:m|cm|ft)$|[ _,]+(?:gmt|utc) ?[+\d:-]*$', '\1')) as key_without_note
    from (select distinct header from meta.source_columns)
),

aliases as (
    select source, name_key(alias) as alias_key, role, preference
    from seeds.column_aliases
),

header_roles as (
    select sources.source, headers.header, headers.note, aliases.role, aliases.preference
    from headers
    cross join (select distinct source from staging.files) as sources
    inner join aliases
        on aliases.source in (sources.source, 'any')
        and aliases.alias_key in (headers.whole_key, headers.key_without_note)
    -- A qualifier has no unit: "Q (m3/s)" is a result.
    where aliases.role <> 'qualifier' or headers.note is null or name_key(headers.note) not in (select name_key(unit) from seeds.units)
    qualify row_number() over (
        partition by sources.source, headers.header
        order by aliases.alias_key <> headers.whole_key, aliases.source = 'any', aliases.role
    ) = 1
)

select
    files.file_id,
    columns.position,
    columns.header,
    headers.whole_key as header_key,
    columns.cell_index::integer as cell_index,
    header_roles.role,
    header_roles.note,
    row_number() over (
        partition by files.file_id, header_roles.role
        order by header_roles.preference, header_roles.note nulls first, columns.header
    ) as choice
from meta.source_columns as columns
inner join staging.files as files
    on columns.source = files.source
    and columns.source_file = files.source_file
    and columns.source_sheet is not distinct from files.source_sheet
inner join headers on columns.header = headers.header
left join header_roles on columns.source = header_roles.source and columns.header = header_roles.header
