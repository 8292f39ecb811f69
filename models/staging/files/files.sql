-- Every file or sheet of every source, with its settings. A row of seeds/file_settings.csv comes before the source's.
{% set settings = ['location', 'time_zone', 'date_order', 'decimal', 'shape'] %}
with seed_settings as (
    select
        files.source_file_id,
        {%- for setting in settings %}
        arg_max(tidy_text(rules."{{ setting }}"), rules.seed_row) as "{{ setting }}",
        {%- endfor %}
    from meta.source_files as files
    inner join (select rowid as seed_row, * from seeds.file_settings) as rules
        on matches_file(files.source_file, rules.file_pattern)
        or matches_file(file_label(files.source_file, files.source_sheet), rules.file_pattern)
    group by files.source_file_id
)

select
    files.source_file_id as file_id,
    files.source,
    files.source_file,
    files.source_sheet,
    files.file_hash,
    files.row_count,
    files.read_at::date as read_on,
    files.delimiter,
    files.has_typed_cells,
    files.date_system,
    coalesce(seed_settings.location, files.location) as location,
    coalesce(seed_settings.time_zone, files.time_zone) as time_zone,
    lower(coalesce(seed_settings.date_order, files.date_order)) as date_order,
    coalesce(seed_settings."decimal", files."decimal") as decimal_mark,
    lower(coalesce(seed_settings.shape, files.shape)) as stated_shape
from meta.source_files as files
left join seed_settings using (source_file_id)
