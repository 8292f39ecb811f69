-- What a file's layout, columns and settings leave open, with the seed row that settles each.
-- Most of it stops the build.
with files as (
    select files.*, uses.shape, uses.holds_results, if(uses.shape in ('long', 'crosstab'), 'long', 'any') as scope
    from staging.files as files
    inner join staging.file_uses as uses using (file_id)
),

settings as (
    select file_id, 'location' as kind, null as text,
        'No location column was found. If the whole file is from one place, give its `location`.' as problem,
        {'location': regexp_replace(parse_filename(source_file), '\..*', '')} as guess
    from staging.missing_columns
    inner join files using (file_id)
    where role = 'location' and header is null

    union all by name
    select file_id, 'date order' as kind, unsure_date as text,
        'Dates such as "' || text || '" don''t settle the `date_order`: dmy, mdy or ymd.' as problem,
        {'date_order': likely_order} as guess
    from staging.date_orders
    inner join files using (file_id)
    where unsure_date is not null and holds_results

    union all by name
    select file_id, 'decimal mark' as kind, unsure_number as text,
        '"' || text || '" could have a `decimal` mark or a thousands separator.' as problem,
        {'decimal': if(delimiter = ';', ',', '.')} as guess
    from staging.decimal_marks
    inner join files using (file_id)
    where unsure_number is not null and holds_results
),

problems as (
    select file_id, kind, text, problem, 'seeds/file_settings.csv' as seed,
        csv_row([
            file_label(source_file, source_sheet), min(guess.location) over same_file, null,
            min(guess.date_order) over same_file, min(guess."decimal") over same_file, null
        ]) as seed_row
    from settings
    inner join files using (file_id)
    window same_file as (partition by file_id)

    union all by name
    select file_id, 'column' as kind, header as text,
        'No ' || role || ' column was found' || coalesce('. Is it "' || header || '"?', ': name its header.')
            as problem,
        'seeds/column_aliases.csv' as seed,
        csv_row(['any', coalesce(header, 'HEADER'), role, '1']) as seed_row
    from staging.missing_columns
    where role <> 'location' or header is not null

    union all by name
    select file_id, 'column' as kind, header as text,
        format('The column "{}" is not read, and {}. Give it a role, or keep or ignore.', header, cause) as problem,
        'seeds/column_aliases.csv' as seed,
        csv_row([scope, header, role, '1']) as seed_row
    from staging.telling_columns
    inner join files using (file_id)
    anti join staging.missing_columns using (column_id)
    anti join (select file_id, file_id + position as column_id from staging.companion_columns) using (column_id)

    union all by name
    select file_id, 'column' as kind, label as text,
        format('The row "{}" seems to give the {} of each column. Give it a role, or ignore.', label,
            replace(role, '_', ' '))
            as problem,
        'seeds/column_aliases.csv' as seed,
        csv_row(['any', label, role, '1']) as seed_row
    from staging.unread_labels

    union all by name
    select file_id, 'column' as kind, header as text,
        'The column "' || header || '" could belong to more than one result column. Put that column''s name before it.'
            as problem
    from staging.companion_columns
    inner join staging.column_uses using (file_id, position)
    where owner_position is null and use = 'unread'

    union all by name
    select file_id, 'column' as kind, min(header) as text,
        'The header "' || text || '" is repeated, and only one such column can be read. Rename the others.' as problem
    from staging.column_uses
    inner join files using (file_id)
    where use in ('read', 'results', 'unread') and holds_results
    group by file_id, lower(header)
    having bool_or(use <> 'unread') and count(*) > 1 and count(*) > count(*) filter (role in (
        'qualifier', 'limit', 'detection_limit', 'reporting_limit', 'unit', 'is_censored'
    ) and use = 'read' and shape = 'wide')

    union all by name
    select file_id, 'date order' as kind, swapped_date as text,
        'The date cells, such as ' || text
            || ', all have days up to 12, and the dates typed as text all have later ones: '
            || 'the spreadsheet has swapped day and month in the cells. Type them again as year-month-day.' as problem
    from staging.date_orders
    where swapped_date is not null

    union all by name
    select file_id, 'setting' as kind, stated_shape as text,
        'The shape "' || text || '" is none of wide, long, crosstab, samples, sites and none, '
            || 'nor a format of seeds/column_aliases.csv.' as problem
    from files
    where stated_shape not in ('wide', 'long', 'crosstab', 'samples', 'sites', 'none')
        and stated_shape not in (select scope from staging.keyed_aliases)

    union all by name
    select file_id, 'setting' as kind, time_zone as text,
        'The time zone "' || text || '" is neither an offset such as +01:00 nor a name such as Europe/Dublin.'
            as problem
    from files
    where time_zone is not null and not is_time_zone(time_zone)
)

select *, true as stops from problems
union all by name
select file_id, 'sheet' as kind, file_label(source_file, source_sheet) as text,
    'This sheet is taken for notes, and not read.' as problem,
    'seeds/file_settings.csv' as seed, csv_row([text, null, null, null, null, 'none']) as seed_row, false as stops
from files
where shape = 'notes'
union all by name
select file_id, 'column' as kind, header as text, 'The column "' || header || '" is not read.' as problem,
    'seeds/column_aliases.csv' as seed, csv_row(['any', header, 'keep', '1']) as seed_row, false as stops
from staging.column_uses
inner join files using (file_id)
anti join problems on column_uses.file_id = problems.file_id and column_uses.header = problems.text
where use = 'unread' and holds_results
