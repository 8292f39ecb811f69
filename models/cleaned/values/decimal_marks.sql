-- Each file's decimal mark, for values such as 1,269 that can be read either way. The source's `decimal` setting decides;
-- then the file's other numbers, if they agree ten to one. Failing that, 1.269 has a decimal point, unless the file
-- has decimal commas or semicolons between its fields. Anything else stops the build.
with texts as (
    select heading_key, value_text as text from cleaned.written_values
    union all
    select heading_key, limit_text from cleaned.headings where limit_text is not null
),

evidence as (
    select
        headings.file_id,
        count(*) filter (comma_value is null) as points,
        count(*) filter (point_value is null) as commas,
        min(text) filter (abs(point_value) > abs(comma_value)) as unsure_comma,
        min(text) filter (abs(point_value) < abs(comma_value)) as unsure_point
    from texts
    inner join cleaned.value_spellings using (text)
    inner join cleaned.headings as headings using (heading_key)
    where headings.factor is not null and point_value is distinct from comma_value
    group by headings.file_id
)

select
    file_id,
    files.decimal_mark is not null as is_set,
    files.has_typed_cells,
    case
        when files.decimal_mark is not null then files.decimal_mark
        when points > 10 * commas then '.'
        when commas > 10 * points then ','
        when unsure_comma is null and (
            unsure_point is null or files.has_typed_cells or points > commas or commas = 0 and files.delimiter is distinct from ';'
        ) then '.'
        else error(
            'input: ' || file_label(files.source_file, files.source_sheet) || ': "' || coalesce(unsure_comma, unsure_point)
            || '" could have a decimal mark or a thousands separator, and the file''s other numbers don''t settle it. '
            || 'Set `decimal: "."` or `decimal: ","` on source ' || files.source || ' in project.yaml.'
        )
    end as decimal_mark
from staging.files as files
left join evidence using (file_id)
