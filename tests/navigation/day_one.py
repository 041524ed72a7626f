"""A campus on its first day: streets and doors, one building mapped inside, and a list of rooms."""

import pytest

# The fourth teaching building has a door at each end, and its west door is up a flight of steps.
SPACES = """space_id,building,floor,room_number,name,type,category,aliases,audience,map_poi_id,outline
lib,图书馆,,,,building,,,,,
lib-door,图书馆,1F,,图书馆正门,entrance,,,,lib-door,
reading,图书馆,1F,,阅览室,room,,,,reading,
lib-men,图书馆,1F,,男卫生间,facility,toilet,,,lib-men,
four,第四教学楼,,,,building,,,,,"POLYGON ((400 10, 500 10, 500 40, 400 40, 400 10))"
west-door,第四教学楼,1F,,西门,entrance,,,,west-door,
east-door,第四教学楼,1F,,东门,entrance,,,,east-door,
4201,第四教学楼,2F,4201,,room,,,,,"POLYGON ((400 10, 420 10, 420 20, 400 20, 400 10))"
4305,第四教学楼,3F,4305,,room,,,,,
4399,第四教学楼,3F,4399,配电间,room,,,private,,
printer-4,第四教学楼,3F,4310,,facility,printer,,,,
lab,实验楼,,,,building,,,,lab-door,
5102,实验楼,1F,5102,,room,,,,,
printer-1,实验楼,1F,5110,,facility,printer,,,,
printer-5,实验楼,5F,5510,,facility,printer,,,,
5502,实验楼,5F,5502,,room,,,,,
women,园林驿站,1F,,女洗手间,facility,toilet,,,women,
adapted,园林驿站,1F,,第三卫生间,facility,toilet,,,adapted,
6101,西郊楼,1F,6101,,room,,,,,
6203,西郊楼,2F,6203,,room,,,,,
"""
POIS = """poi_id,building,floor,x,y,name
lib-door,图书馆,1F,0,10,
reading,图书馆,1F,0,30,
lib-men,图书馆,1F,10,10,
west-door,第四教学楼,1F,400,10,
east-door,第四教学楼,1F,500,10,
lab-door,实验楼,,800,10,
women,园林驿站,1F,100,-50,
adapted,园林驿站,1F,100,-90,
s0,,,0,0,
s100,,,100,0,
s400,,,400,0,
s500,,,500,0,
s800,,,800,0,
"""
PATHS = """from_poi,to_poi,kind
lib-door,reading,
lib-door,lib-men,
lib-door,s0,
s0,s100,
s100,s400,
s400,s500,
s500,s800,
s400,west-door,stairs
s500,east-door,
s800,lab-door,
s100,women,
s100,adapted,
"""
DESKS = "name,phone,map_poi_id\n总服务台,021-5550-0100,s100"


@pytest.fixture
def day_one(load_tables_once):
    load_tables_once(spaces=SPACES, pois=POIS, paths=PATHS, desks=DESKS)


@pytest.fixture
def talk(day_one, chat):
    """The last answer of a new conversation, whose turns are separated by slashes."""

    def talk(turns):
        student = chat(role="student")
        return [student.say(text) for text in turns.split("/")][-1]

    return talk
