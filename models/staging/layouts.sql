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
        min(cell_index) filter (role = '{{ role }}' and choice = 1) as {{ role }}_cell,
        {%- endfor %}
        min(cell_index) filter (role = 'qualifier' and choice = 2) as second_qualifier_cell,
        {%- for role in ['date', 'depth', 'value', 'limit'] %}
        min(note) filter (role = '{{ role }}' and choice = 1) as {{ role }}_note,
        {%- endfor %}
        min(header) filter (role = 'value' and choice = 1) as value_header,
        min(header) filter (role is null and regexp_matches(header_key, '^units?|units?$|uom$')) as unread_unit_header
    from staging.file_columns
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
        -- With no other date, a column called "Month" holds the year too, and one called "Time" the date.
        cells.* exclude (file_id) replace (
            coalesce(date_cell, if(year_cell is null, coalesce(if(day_cell is null, month_cell, null), time_cell), null)) as date_cell,
            if(coalesce(date_cell, year_cell, if(day_cell is null, month_cell, null)) is null, null, time_cell) as time_cell
        ),
        case
            when location_cell is null and files.location is null then 'location'
            when coalesce(cells.date_cell, cells.year_cell, if(day_cell is null, month_cell, null), cells.time_cell) is null then 'date'
            when files.source <> 'monitoring' and parameter_cell is null then 'parameter'
            when files.source <> 'monitoring' and value_cell is null then 'value'
            when files.source not in ('monitoring', 'results') and unit_cell is null then 'unit'
        end as missing_role,
        long_shapes.long_source
    from staging.files as files
    left join cells using (file_id)
    left join long_shapes using (file_id)
)

select * exclude (missing_role, long_source, unread_unit_header)
from layouts
where case
    when source <> long_source and (source = 'monitoring' or missing_role is not null) then error(
        'input: ' || file_label(source_file, source_sheet) || ': this file has a row for each result, and the columns of source '
        || long_source || '. Give it to that source instead of ' || source || '.'
    )
    when source = 'results' and unit_cell is null and unread_unit_header is not null then error(
        'input: ' || file_label(source_file, source_sheet) || ': the column "' || unread_unit_header
        || '" may hold the units, but is not read. Add it to seeds/column_aliases.csv, with the role unit or ignore.'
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
