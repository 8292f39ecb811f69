-- A date without the time of day that follows it, and that time alone (or NULL).
create macro without_clock(text) as case
    when contains(text, ':') then regexp_replace(text, '[ Tt,]*\d?\d:\d\d.*', '')
    else text
end;
create macro clock_of(text) as case when contains(text, ':') then first_match(text, '(\d?\d:\d\d.*)') end;

-- 20230514151500, 14.05.2023 15.15.00 and Unix seconds or milliseconds, spelled as other timestamps are.
-- Any other text is left as it is.
create macro spelled_timestamp(text) as case
    when length(text) < 10 then text
    when contains(text, '.') and regexp_matches(text, '^ *\d+[./-]\d+[./-]\d+[ T]+\d\d?\.\d\d') then regexp_replace(
        regexp_replace(text, '(\d[ T]+\d\d?)\.', '\1:'), '(\d[ T]+\d\d?:\d\d)\.', '\1:'
    )
    when not regexp_full_match(text, ' *\d{8}[T_ ]?\d{2,6}(\.\d+)?Z? *') then text
    when regexp_matches(text, '^ *(19|20)\d\d[01]\d[0-3]\d') then regexp_replace(
        rpad(regexp_replace(text, '\.\d+|\D', '', 'g'), 14, '0'), '(\d{8})(\d\d)(\d\d)(\d\d)', '\1 \2:\3:\4'
    ) || regexp_extract(text, 'Z')
    when regexp_full_match(text, ' *\d{10}(\.\d+)? *') then epoch_ms((text::double * 1000)::bigint)::varchar || 'Z'
    when regexp_full_match(text, ' *\d{13} *') then epoch_ms(text::bigint)::varchar || 'Z'
    else text
end;

create macro looks_like_date(text) as regexp_matches(
    lower(text),
    '^ *(\d{1,4}[/.-]\d\d?[/.-]\d{2,4}|\d\d?\.?[ -](de )?\pL{3,10}\.?[ -](de )?\d{2,4}|(19|20)\d\d[01]\d[0-3]\d)'
);

-- A header can also be a spreadsheet's number for a day from 1954 to 2064.
create macro is_date_header(header) as looks_like_date(header) or regexp_full_match(header, '[2-5]\d{4}');

-- The minutes ahead of UTC that Z, UTC, -05:00, +0530, +5.5, GMT+1 or "(UTC+01:00) Paris" says, or NULL.
create macro offset_parts(text) as regexp_extract(
    plain_text(text),
    '^\(?(?:utc|gmt)? ?([+-]) ?(\d\d??(?:\.(?:0|5|75))?)(?::?(\d\d)(?::00)?)?(?: ?h|\).*)?$',
    ['sign', 'hours', 'minutes']
);
create macro utc_offset(text) as case
    when regexp_full_match(lower(trim(text)), 'z|\(?(utc|gmt)(\).*)?') then 0
    else list_transform([offset_parts(text)], lambda parts: if(parts.sign = '-', -1, 1)
        * (60 * try_cast(parts.hours as double) + coalesce(try_cast(parts.minutes as integer), 0))::integer)[1]
end;

-- The same for a zone that a file writes, which may also be one of seeds/codes.csv, such as CET.
create macro zone_offset(text, in_format) as
    coalesce(utc_offset(text), try_cast(code_meaning('time_zone', text, in_format) as integer));

-- The rest read text that plain_text() has been through.

-- Spreadsheets store a date as days since 1899-12-30, and a time as a fraction of a day.
create macro is_serial_date(text) as regexp_full_match(text, '\d{5}([.,]\d+)?');
create macro serial_moment(text) as
    timestamp '1899-12-30' + to_seconds(round(try_cast(replace(text, ',', '.') as double) * 86400));

-- 9:05, 09:05:30.5, 9:05 pm, 9 pm, 0905, 9h05 or 9.05.
create macro time_of_day(text) as case
    when regexp_full_match(text, '0[.,]\d{3,}') then serial_moment(text)::time
    when regexp_full_match(text, '24:?00(:00)?') then time '24:00:00'
    else try_strptime(
        regexp_replace(
            regexp_replace(replace(text, ',', '.'), ' ?([ap])\.?m\.?$', ' \1m'),
            '^(\d\d?)[.h]?(\d\d)( [ap]m)?$', '\1:\2\3'
        ),
        ['%H:%M', '%H:%M:%S', '%H:%M:%S.%n', '%I:%M %p', '%I:%M:%S %p', '%I:%M:%S.%n %p', '%I %p']
    )::time
end;

-- A date without the weekday before it, its ordinal endings, and words such as "of".
create macro bare_date(text) as regexp_replace(
    regexp_replace(
        regexp_replace(text, '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|^[^\d]+ (\d\d?[ ./-]+[^ ./-]+[ ./-].*\d\d)', '\2'),
        '(\d)((st|nd|rd|th|er)\b|°)', '\1', 'g'
    ),
    ' (of|del?|at|à|um|om|às|a las)( |$)', ' ', 'g'
);

-- The numbers and words of a date.
create macro date_words(text) as case
    when is_serial_date(text) then string_split(strftime(serial_moment(text), '%Y-%m-%d'), '-')
    when regexp_full_match(text, '\d{8}(\.0+)?') then [text[1:4], text[5:6], text[7:8]]
    when regexp_full_match(text, '(19|20)\d\d(0[1-9]|1[0-2])') then [text[1:4], text[5:6]]
    else regexp_extract_all(bare_date(text), '\d+|[^\d ./,''_-]+')
end;

create macro day_number(part) as case when regexp_full_match(part, '\d{1,2}') then part::integer end;

-- A month's number, or its name in English, French, German, Dutch, Spanish or Portuguese.
create macro month_number(part) as coalesce(day_number(part), list_position(list_transform([
    'jan january janv janvier januar janner jaenner januari ene enero janeiro',
    'feb february fev fevr fevrier februar februari febr febrero fevereiro',
    'mar march mars marz maerz mrz maart mrt marzo marco',
    'apr april avr avril abr abril',
    'may mai mei mayo maio',
    'jun june juin juni junio junho',
    'jul july juil juill juillet juli julio julho',
    'aug august aou aout augustus ago agosto',
    'sep sept september septembre septiembre set setiembre setembro',
    'oct october octobre okt oktober octubre out outubro',
    'nov november novembre noviembre novembro',
    'dec december decembre dez dezember dic diciembre dezembro'
], lambda spellings: list_contains(string_split(spellings, ' '), strip_accents(part))), true));

-- A two-digit year is the latest such year that is not after this_year.
create macro full_year(part, this_year) as case
    when regexp_full_match(part, '\d{4}') then part::integer
    when regexp_full_match(part, '\d{2}') then this_year - (this_year - part::integer) % 100
end;

-- NULL unless the three numbers make a day of the calendar.
create macro calendar_date(year_number, month_number, day_number) as
    try(make_date(year_number, month_number, day_number));

-- A cell of a year, month or day column, where 2023.0 and 2,023 mean 2023.
create macro whole_part(text) as
    regexp_replace(regexp_replace(plain_text(text), '^([12])[,. ](\d{3})', '\1\2'), '[.,]0*$', '');

-- Months counted from year 0, so that they can be subtracted.
create macro month_index(day) as (year(day) * 12 + month(day) - 1)::integer;
create macro month_start(months) as make_date(months // 12, months % 12 + 1, 1);

-- The last day on which a result may have been sampled. One that has only a month or a year is dated on the first.
create macro last_day_of(sample_date, date_precision) as case
    when date_precision = 'day'::enum ('day', 'month', 'year') then sample_date
    when date_precision = 'month'::enum ('day', 'month', 'year') then last_day(sample_date)
    else make_date(year(sample_date), 12, 31)
end;

-- The order that a note such as "mm/dd/yyyy" states, or NULL.
create macro stated_date_order(note) as case
    when regexp_matches(note, '^d+\W?m+\W?y+') then 'dmy'
    when regexp_matches(note, '^m+\W?d+\W?y+') then 'mdy'
    when regexp_matches(note, '^y+\W?m+\W?d+') then 'ymd'
end;

create macro date_in_order(date_order, dmy_date, mdy_date, ymd_date) as
    case date_order when 'mdy' then mdy_date when 'ymd' then ymd_date else dmy_date end;

create macro is_zone_name(text) as lower(text) in (select lower(name) from seeds.zone_names);
create macro is_time_zone(text) as utc_offset(text) is not null or is_zone_name(text);
