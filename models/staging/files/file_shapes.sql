-- Each file's format and shape, recognised from its header unless a `shape` setting names one of them.
-- A format, such as wqp, is known by headers that only its rows of seeds/column_aliases.csv have.
{% set general = "('any', 'wide', 'long')" %}
with matches as (
    select files.file_id, files.source, files.stated_shape, columns.cell_index, matches.*
    from staging.files as files
    inner join meta.source_columns as columns on files.file_id = columns.source_file_id
    inner join staging.header_matches as matches using (header)
    where matches.role not in ('ignore', 'keep')
),

recognised_formats as (
    select file_id, scope as format
    from matches
    where scope not in {{ general }}
        and header not in (select header from staging.header_matches where scope in {{ general }} and role <> 'keep')
    group by file_id, scope
    having count(distinct header) > 1 or bool_or(role in ('location', 'date', 'parameter', 'value', 'marker'))
    qualify row_number() over (partition by file_id order by count(distinct header) desc, scope) = 1
),

formats as (
    select files.file_id, coalesce(stated.scope, recognised.format, '') as format
    from staging.files as files
    left join (select distinct scope from staging.keyed_aliases where scope not in {{ general }}) as stated
        on files.stated_shape = stated.scope
    left join recognised_formats as recognised using (file_id)
),

roles as (
    select
        file_id,
        list(role) as roles,
        arg_min(cell_index, preference) filter (role = 'parameter') as parameter_cell
    from matches
    inner join formats using (file_id)
    where scope in ('any', 'long', formats.format, lower(matches.source))
    group by file_id
),

-- A crosstab has no column of values or dates. Its dates are in a labelled row, or are its headers.
undated as (
    select files.file_id, coalesce(roles.parameter_cell, 1) as label_cell, roles.parameter_cell
    from staging.files as files
    left join roles using (file_id)
    where not list_has_any(coalesce(roles.roles, []), ['value', 'date', 'year'])
),

crosstabs as (
    select undated.file_id
    from undated
    inner join meta.source_rows as file_rows on undated.file_id = file_rows.source_file_id
    where file_rows.source_row <= {{ var('max_label_rows') }}
        and name_key(without_note(file_rows.cells[undated.label_cell]))
            in (select alias_key from staging.keyed_aliases where role = 'date')
        and regexp_matches(array_to_string(file_rows.cells, ' '), '\d')
    union
    select undated.file_id
    from undated
    inner join meta.source_columns as columns on undated.file_id = columns.source_file_id
    where undated.parameter_cell is not null and looks_like_date(columns.header)
),

widths as (
    select source_file_id as file_id, max(position) + 1 as width, max(cell_index) as cell_count
    from meta.source_columns
    group by source_file_id
)

select
    files.file_id,
    formats.format,
    case
        when files.stated_shape in ('wide', 'long', 'crosstab', 'samples', 'sites', 'none') then files.stated_shape
        when crosstabs.file_id is not null then 'crosstab'
        when list_contains(roles.roles, 'value') or list_has_all(roles.roles, ['parameter', 'unit']) then 'long'
        else 'wide'
    end as shape,
    coalesce(roles.parameter_cell, 1) as label_cell,
    coalesce(widths.width, 1) as width,
    coalesce(widths.cell_count, 0) as cell_count
from staging.files as files
inner join formats using (file_id)
left join roles using (file_id)
left join crosstabs using (file_id)
left join widths using (file_id)
