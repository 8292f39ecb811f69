-- Makes monitoring.csv, the synthetic demo. Its noise is a hash of the site and month, so every run gives the same file.
with sites (site, load, yearly_change, minerals, months_between, first_month) as (
    values
        ('Demo Alder Spring', 0.45, 0.00, 0.4, 1, 0),
        ('Demo Birch Brook', 1.00, 0.00, 1.0, 1, 0),
        ('Demo Cedar Farm', 1.20, 0.12, 1.3, 1, 0),
        ('Demo Dock Outfall', 9.00, -0.13, 3.2, 1, 0),
        ('Demo Elm Bridge', 1.70, 0.00, 1.6, 1, 0),
        ('Demo Fern Lake', 0.70, 0.00, 0.6, 3, 0),
        ('Demo Gorse Drain', 7.00, 0.03, 4.5, 2, 24),
        ('Demo Hazel Weir', 1.10, 0.00, 0.9, 1, 93)
),

visits as (
    select
        sites.*,
        month,
        site || ':' || month as visit,
        [('0x' || left(md5('wqrun:' || visit || ':' || draw), 8))::bigint / 2 ** 32 for draw in range(24)] as chance,
        [2 * (chance[draw] + chance[draw + 10] - 1) for draw in range(1, 11)] as noise,
        -cos(2 * pi() * (month - 0.5) / 12) as summer,
        load * exp(yearly_change * month / 12) as pollution
    from sites
    cross join range(96) as months (month)
    where month >= first_month and month % months_between = 0
),

readings as (
    select
        site, month, chance,
        (date '2017-01-03' + to_months(month::integer) + to_days(floor(chance[21] * 24)::integer))::date as sample_date,
        7.1 + 0.4 * ln(1 + minerals) + 0.12 * summer + 0.15 * noise[1] as ph,
        11 + 6.5 * summer + 1.2 * noise[2] as temperature,
        101 - 4 * pollution - 3 * summer + 4 * noise[3] as saturation,
        saturation / 100 * 468 / (31.6 + temperature) as oxygen,
        0.035 * pollution * exp(0.45 * noise[4] - 0.2 * summer) as ammonia,
        0.022 * pollution * exp(0.35 * noise[5] + 0.3 * summer) as phosphate,
        1.4 * sqrt(pollution) * exp(0.2 * noise[6] - 0.35 * summer) as nitrate,
        1.3 * sqrt(pollution) * exp(0.25 * noise[7]) as bod,
        21 * minerals * exp(0.12 * noise[8] - 0.1 * summer) as chloride,
        90 + 11 * chloride * exp(0.05 * noise[9]) as conductivity
    from visits
    -- Missed visits make small gaps, and a closed station a large one.
    where chance[22] > 0.04 and not (site = 'Demo Elm Bridge' and month between 38 and 47)
),

cells (site, month, header, cell) as (
    select site, month, unnest(map_entries(map {
        'Site': site,
        'Date': sample_date::varchar,
        'pH': printf('%.2f', ph),
        'Temperature (°C)': printf('%.1f', temperature),
        'Dissolved oxygen (mg/L)': printf('%.1f', oxygen),
        'Dissolved oxygen (% saturation)': printf('%.0f', saturation),
        'Ammonia (mg/L as N)': if(ammonia < 0.015, '<0.015', printf('%.3f', ammonia)),
        'Orthophosphate (mg/L as P)': if(phosphate < 0.005, '<0.005', printf('%.3f', phosphate)),
        'Nitrate (mg/L as N)': if(chance[23] < 0.04, null, printf('%.2f', nitrate)),
        -- Someone replaced a fifth of the BOD results with the median.
        'BOD5 (mg/L)': printf('%.2f', if(chance[24] < 0.2, median(bod) over (), bod)),
        'Chloride (mg/L)': printf('%.1f', chloride),
        'Conductivity (µS/cm)': printf('%.0f', conductivity)
    }), recursive := true)
    from readings
),

faults (site, month, header, fault) as (
    values
        ('Demo Birch Brook', 14, 'pH', '74.2'),
        ('Demo Birch Brook', 40, 'Orthophosphate (mg/L as P)', '18'),
        ('Demo Birch Brook', 41, 'Orthophosphate (mg/L as P)', '16'),
        ('Demo Birch Brook', 42, 'Orthophosphate (mg/L as P)', '19'),
        ('Demo Birch Brook', 43, 'Orthophosphate (mg/L as P)', '31'),
        ('Demo Birch Brook', 60, 'Site', ' demo birch brook'),
        ('Demo Alder Spring', 25, 'Date', '2019-02-30'),
        ('Demo Alder Spring', 70, 'Chloride (mg/L)', 'NA'),
        ('Demo Cedar Farm', 9, 'Nitrate (mg/L as N)', '-0.4'),
        ('Demo Cedar Farm', 57, 'Ammonia (mg/L as N)', '2.9'),
        ('Demo Cedar Farm', 81, 'Ammonia (mg/L as N)', '1.7'),
        ('Demo Dock Outfall', 7, 'BOD5 (mg/L)', '>20'),
        ('Demo Dock Outfall', 30, 'Temperature (°C)', '172'),
        ('Demo Dock Outfall', 52, 'Conductivity (µS/cm)', 'probe fault'),
        ('Demo Elm Bridge', 20, 'Site', ''),
        ('Demo Elm Bridge', 66, 'Date', ''),
        ('Demo Elm Bridge', 75, 'pH', '5.4'),
        ('Demo Elm Bridge', 85, 'Chloride (mg/L)', '210')
),

sheet as (
    pivot (select site as site_name, month, header, nullif(coalesce(fault, cell), '') as cell from cells left join faults using (site, month, header))
    on header in (
        'Site', 'Date', 'pH', 'Temperature (°C)', 'Dissolved oxygen (mg/L)', 'Dissolved oxygen (% saturation)', 'Ammonia (mg/L as N)',
        'Orthophosphate (mg/L as P)', 'Nitrate (mg/L as N)', 'BOD5 (mg/L)', 'Chloride (mg/L)', 'Conductivity (µS/cm)'
    )
    using any_value(cell)
),

with_copies as (
    select * from sheet
    -- The first half of 2022 was pasted in twice.
    union all
    select * from sheet where month between 60 and 65
)

select * exclude (site_name, month)
from with_copies
order by month, site_name
