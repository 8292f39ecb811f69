-- Where each role's cell is in the rows of each file. A file without a column that it needs stops the build.
{% set roles = [
    'location', 'date', 'year', 'month', 'day', 'time', 'depth', 'depth_unit', 'result_depth', 'result_depth_unit',
    'sample_id', 'replicate', 'sample_type', 'medium', 'parameter', 'fraction', 'speciation', 'method', 'value', 'unit',
    'qualifier', 'qualifier_code', 'is_censored', 'is_detected', 'status', 'limit', 'method_limit', 'limit_unit'
] %}
with cells as (
    select
        file_id,
        {%- for role in roles %}
        min(cell_index) filter (role = '{{ role }}') as {{ role }}_cell,
        {%- endfor %}
        min(note) filter (role = 'date') as date_note,
        min(note) filter (role = 'depth') as depth_note,
        min(note) filter (role = 'value') as value_note,
        min(header) filter (role = 'value') as value_header
    from staging.file_columns
    where is_preferred
    group by file_id
),

long_shapes as (
    select file_id, max(source) as long_source
    from (
        select columns.file_id, aliases.source
        from staging.file_columns as columns
        inner join seeds.column_aliases as aliases on columns.header_key = name_key(aliases.alias)
        where aliases.role in ('parameter', 'value')
        group by all
        having count(distinct aliases.role) = 2
    )
    group by file_id
),

layouts as (
    select
        files.*,
        -- With no other date, a column called "Time" holds both.
        cells.* exclude (file_id) replace (
            coalesce(date_cell, if(year_cell is null, time_cell, null)) as date_cell,
            if(coalesce(date_cell, year_cell) is null, null, time_cell) as time_cell
        ),
        case
            when location_cell is null and files.location is null then 'location'
            when coalesce(cells.date_cell, cells.year_cell, cells.time_cell) is null then 'date'
            when files.source <> 'monitoring' and parameter_cell is null then 'parameter'
            when files.source <> 'monitoring' and value_cell is null then 'value'
            when files.source not in ('monitoring', 'results') and unit_cell is null then 'unit'
        end as missing_role,
        long_shapes.long_source
    from staging.files as files
    left join cells using (file_id)
    left join long_shapes using (file_id)
)

select * exclude (missing_role, long_source)
from layouts
where case
    when source <> long_source and (source = 'monitoring' or missing_role is not null) then error(
        'input: ' || file_label(source_file, source_sheet) || ': this file has a row for each result, and the columns of source '
        || long_source || '. Give it to that source instead of ' || source || '.'
    )
    when missing_role is null then true
    else error(
        'input: ' || file_label(source_file, source_sheet) || ': no ' || missing_role || ' column was found for source ' || source
        || '. Add its header to seeds/column_aliases.csv'
        || if(missing_role = 'location', ', or set `location` on the source if the whole file is from one place', '')
        || if(missing_role = 'unit', ', or check the source''s `encoding`', '')
        || if(source_sheet is null, '', ', or name the sheets to read with `sheet`') || '.'
    )
end
