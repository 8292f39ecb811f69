-- What each file is used for. One that looks wide but names no parameter is a list of samples if another file takes its
-- dates from it. With no dates, it is a list of sites if it describes places, and notes if it is one sheet of several.
with evidence as (
    select file_id, bool_or(is_listed or base_unit = 'mg/L') as has_parameter
    from staging.headings
    where is_wide_column and reason is null
    group by file_id
),

sheets as (
    select
        file_id,
        files.stated_shape,
        shapes.shape,
        shapes.shape in ('long', 'crosstab') or coalesce(evidence.has_parameter, false) as has_results,
        bool_or(has_results) over (partition by files.source, files.source_file) as is_beside_results
    from staging.files as files
    inner join staging.file_shapes as shapes using (file_id)
    left join evidence using (file_id)
),

uses as (
    select
        file_id,
        case
            when sheets.shape <> 'wide' or has_results or stated_shape = 'wide' then sheets.shape
            when file_id in (select sample_file_id from staging.sample_files) then 'samples'
            when coalesce(layouts.date_cell, layouts.year_cell) is not null then 'wide'
            when layouts.location_cell is not null and (place_cells is not null or location_name_cell is not null)
                then 'sites'
            when layouts.location_name_cell is not null and place_cells is not null then 'sites'
            when is_beside_results then 'notes'
            else 'wide'
        end as shape
    from sheets
    left join staging.layouts as layouts using (file_id)
)

select *, shape in ('wide', 'long', 'crosstab') as holds_results from uses
