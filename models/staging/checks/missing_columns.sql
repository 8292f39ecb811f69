-- The columns that a file needs and lacks, each with the best guess among those that have no role.
with files as (
    select
        layouts.*,
        files.location,
        -- A column full of parameters' names shows a long file whose headers are all unknown.
        uses.shape = 'long' or file_id in (select file_id from staging.column_profiles where value_hint = 'parameter')
            and file_id not in (select file_id from staging.headings where is_wide_column and is_listed) as is_long
    from staging.layouts as layouts
    inner join staging.files as files using (file_id)
    inner join staging.file_uses as uses using (file_id)
    where uses.holds_results and file_id not in (select file_id from staging.unread_labels where role = 'date')
),

missing as (
    select file_id, unnest(list_filter([
        case when coalesce(location_cell, location_name_cell, waterbody_cell) is null and location is null
            then 'location' end,
        case when coalesce(date_cell, year_cell) is null then 'date' end,
        case when is_long and parameter_cell is null then 'parameter' end,
        case when is_long and value_cell is null then 'value' end
    ], lambda role: role is not null)) as role
    from files
),

likenesses as (
    select
        column_id,
        missing.role,
        max(if(
            length(alias_key) > 2 and contains(name_key(header), alias_key),
            1,
            jaro_winkler_similarity(name_key(header), alias_key)
        )) as likeness
    from missing
    inner join staging.column_profiles as profiles using (file_id)
    inner join staging.keyed_aliases as aliases on missing.role = aliases.role
    group by all
),

-- A column is guessed by its values first, and then by how like a known header its own is.
guesses as (
    select file_id, likenesses.role, profiles.column_id, profiles.header
    from likenesses
    inner join staging.column_profiles as profiles using (column_id)
    where profiles.filled > 0 and profiles.spare_role is null and case likenesses.role
        when 'date' then date_share > 0.5 or likeness > 0.9
        when 'value' then number_share > 0.5 and date_share < 0.5
        when 'parameter' then number_share < 0.5 and date_share < 0.5
            and coalesce(value_hint, 'parameter') = 'parameter'
        when 'location' then date_share < 0.5 and value_hint is null
            and coalesce(header_hint, 'waterbody') in ('waterbody', 'ignore')
            and (number_share < 0.5
                and filled >= 0.9 * (select row_count from staging.files where files.file_id = profiles.file_id)
                or likeness > 0.9)
    end
    qualify row_number() over (
        partition by file_id, likenesses.role
        order by value_hint is not distinct from likenesses.role desc, if(likeness > 0.85, likeness, 0) desc,
            if(likenesses.role = 'value', different, 0) desc, position
    ) = 1
)

select file_id, role, guesses.column_id, guesses.header
from missing
left join guesses using (file_id, role)
