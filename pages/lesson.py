from pushviz.ui import host

host.show("lesson")
